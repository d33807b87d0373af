with feeds as (
    select station_id, month, source_id from {{ ref('int_air_source_months') }}
    union
    -- The marts carry the station's name, so a catalogue feeds each of its months.
    select station_id, month, stations.source_id
    from {{ ref('int_air_source_months') }}
    join {{ source('raw', 'air_stations') }} as stations using (station_id)
)

select station_id, month, date_part('year', month)::integer as year, source_id
from feeds
