{% set openair_names = {
    'NO2': 'no2', 'O3': 'o3', 'PM10': 'pm10', 'PM2.5': 'pm25', 'SO2': 'so2', 'CO': 'co',
    'WS10': 'ws', 'WD10': 'wd', 'TEMP': 'temp',
} %}

select
    station_id,
    station,
    station as site,
    measured_at as date,
    {%- for indicator, name in openair_names.items() %}
    max(value) filter (where indicator = '{{ indicator }}') as {{ name }},
    {%- endfor %}
    day as local_day,
    local_hour,
    bool_or(is_converted) as is_converted,
    bool_or(unit is null) as has_unknown_unit
from {{ ref('air_readings') }}
join {{ ref('air_stations') }} using (station_id)
where indicator in ('{{ openair_names | join("', '") }}')
group by station_id, station, measured_at, day, local_hour
