-- Of two places with one name, the one that was loaded last counts.
with latest as (
    select distinct on (places.name) source_id, places.name as place, geometry
    from {{ source('raw', 'places') }} as places
    join {{ source('meta', 'sources') }} using (source_id)
    where places.name is not null and geometry ->> 'type' ~ '^(Multi)?(LineString|Polygon)$'
    order by places.name, arrived_at desc, geometry
),

-- The lines of a line, or the rings of an area.
paths as (
    select
        place,
        source_id,
        geometry,
        case when geometry ->> 'type' like '%Polygon' then 'area' else 'line' end as kind,
        jsonb_path_query_array(geometry, case geometry ->> 'type'
            when 'LineString' then 'strict $.coordinates'
            when 'MultiPolygon' then 'strict $.coordinates[*][*]'
            else 'strict $.coordinates[*]'
        end::jsonpath) as paths
    from latest
)

select
    ('x' || left(md5(place), 15))::bit(60)::bigint as place_id,
    place,
    kind,
    source_id,
    (center(bounds))[1] as lat,
    (center(bounds))[0] as lon,
    {{ metres_per_lat('(center(bounds))[1]') }} as metres_per_lat,
    {{ metres_per_lon('(center(bounds))[1]') }} as metres_per_lon,
    geometry,
    paths,
    bounds
from paths, lateral (
    select box(point(min(lon), min(lat)), point(max(lon), max(lat))) as bounds
    from (
        select (corner -> 0)::double precision as lon, (corner -> 1)::double precision as lat
        from jsonb_path_query(paths, 'strict $[*][*]') as corner
    ) as corners
) as measured
