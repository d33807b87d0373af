with readings as (
    select
        station_id,
        month,
        indicator,
        value,
        unit,
        is_converted,
        max(value) filter (where indicator = 'WS10') over same_hour as speed_ms,
        max(value) filter (where indicator = 'WD10') over same_hour as degrees,
        station
    from {{ ref('air_readings') }}
    join {{ ref('air_stations') }} using (station_id)
    -- With the station's name, so that a filter on it narrows the reading.
    window same_hour as (partition by station_id, month, measured_at, station)
),

cells as (
    select
        station_id,
        station,
        indicator,
        month,
        {{ wind_sector() }} as sector,
        {{ wind_band() }} as band,
        count(*) as hours,
        {{ exact_sum('value') }} as value_sum,
        max(value) as maximum,
        {{ common_unit() }} as unit,
        count(*) filter (where is_converted) as converted_hours
    from readings
    where speed_ms is not null and indicator not like 'WS%' and not {{ is_direction('indicator') }}
    group by 1, 2, 3, 4, 5, 6
)

select
    station_id,
    station,
    indicator,
    month,
    {{ wind_labels() }},
    hours,
    value_sum,
    maximum,
    unit,
    converted_hours
from cells
