{{ config(materialized='table_in_place') }}

-- PostgreSQL makes its paths and polygons only from text.
with paths as (
    select
        place_id,
        (array_agg(tail order by start_m))[1] || ',' || string_agg(head::text, ',' order by start_m)
            as corners,
        sum(tail <-> head) as length_m
    from {{ ref('int_place_edges') }}
    group by place_id, path
),

shapes as (
    select
        place_id,
        array_agg(('[' || corners || ']')::path) as paths,
        array_agg(corners::polygon) as rings,
        sum(length_m) as length_m
    from paths
    group by place_id
)

select
    place_id,
    place,
    kind,
    source_id,
    lat,
    lon,
    metres_per_lat,
    metres_per_lon,
    bounds,
    shapes.paths,
    rings,
    length_m,
    geometry
from {{ ref('stg_places') }}
join shapes using (place_id)
