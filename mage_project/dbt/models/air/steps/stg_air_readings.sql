select
    source_id,
    station_id,
    indicator,
    indicator_id,
    measured_at,
    {{ in_tallinn('measured_at') }}::date as day,
    {{ month_of(in_tallinn('measured_at')) }} as month,
    value,
    unit
from {{ source('raw', 'air_readings') }}
where is_missing is not true
    and {{ finite('value') }} is not null
    and (station_id, indicator, measured_at) is not null
