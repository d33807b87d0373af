{{ sliced_by('int_air_months', ['station_id', 'month']) }}

select distinct on (station_id, indicator, measured_at)
    source_id,
    station_id,
    indicator,
    measured_at,
    day,
    month,
    value
from {{ ref('stg_air_readings') }}
join {{ source('meta', 'sources') }} using (source_id)
where {{ from_changed_sources() }}
order by station_id, indicator, measured_at, arrived_at desc, source_id, indicator_id, value
