{{ sliced_by_source('air') }}

with hours as (
    select distinct source_id, station_id, measured_at
    from {{ ref('stg_air_readings') }}
    where {{ from_changed_sources() }}
)

-- A reading is part of the 8-hour means of the next seven hours, which may be in the next month.
select distinct source_id, station_id, {{ month_of(in_tallinn('measured_at + reach')) }} as month
from hours, unnest(array[interval '0 hours', interval '7 hours']) as reach
