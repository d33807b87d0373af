{{ config(materialized='table_in_place') }}

with outlines as (
    select
        zone_id,
        case geometry ->> 'type'
            when 'Polygon' then jsonb_build_array(geometry -> 'coordinates')
            else geometry -> 'coordinates'
        end as polygons
    from {{ source('raw', 'taxi_zone_shapes') }}
    where jsonb_typeof(geometry -> 'coordinates') = 'array'
),

merged as (
    select zone_id, jsonb_agg(distinct polygon) as polygons
    from outlines, jsonb_array_elements(polygons) as polygon
    group by zone_id
)

select
    zone_id,
    borough,
    zone,
    jsonb_build_object('type', 'MultiPolygon', 'coordinates', polygons) as geometry
from merged
join {{ ref('taxi_zones') }} using (zone_id)
