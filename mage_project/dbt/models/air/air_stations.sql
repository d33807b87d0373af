with catalogued as (
    select distinct on (station_id) station_id, stations.name, kind, lat, lon
    from {{ source('raw', 'air_stations') }} as stations
    join {{ source('meta', 'sources') }} using (source_id)
    order by station_id, arrived_at desc, stations.name, kind, lat, lon
),

measuring as (
    select distinct station_id from {{ ref('int_air_source_months') }}
)

select
    station_id,
    case
        when name is null then 'Station ' || station_id
        else name || ' (' || station_id || ')'
    end as station,
    kind,
    lat,
    lon
from catalogued
full join measuring using (station_id)
