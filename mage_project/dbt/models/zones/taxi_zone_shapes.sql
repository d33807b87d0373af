{{ config(materialized='table_in_place') }}

with merged as (
    select zone_id, jsonb_agg(distinct polygon) as polygons
    from {{ source('raw', 'taxi_zone_shapes') }}, {{ parts_of('geometry') }} as polygon
    where jsonb_typeof(geometry -> 'coordinates') = 'array'
    group by zone_id
)

select
    zone_id,
    borough,
    zone,
    jsonb_build_object('type', 'MultiPolygon', 'coordinates', polygons) as geometry
from merged
join {{ ref('taxi_zones') }} using (zone_id)
