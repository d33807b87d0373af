{{ config(materialized='table_in_place') }}

with corners as (
    select
        place_id,
        path.number as path,
        corner.number as corner,
        {{ in_metres('(corner.degrees -> 0)::double precision', '(corner.degrees -> 1)::double precision') }}
            as tail
    from {{ ref('stg_places') }} as places,
        jsonb_array_elements(paths) with ordinality as path (corners, number),
        jsonb_array_elements(path.corners) with ordinality as corner (degrees, number)
),

edges as (
    select
        *,
        lead(tail) over whole_path as head,
        last_value(tail) over whole_path - first_value(tail) over whole_path as chord
    from corners
    window whole_path as (
        partition by place_id, path order by corner
        rows between unbounded preceding and unbounded following
    )
)

select
    place_id,
    path,
    tail,
    head,
    sum(tail <-> head) over (partition by place_id order by path, corner) - (tail <-> head) as start_m,
    -- That of the whole line, so that a bent one has two directions too. A ring has none.
    degrees(case
        when chord <-> point(0, 0) > 0 then atan2(chord[0], chord[1])
        else atan2(head[0] - tail[0], head[1] - tail[1])
    end) as bearing,
    corner = min(corner) over (partition by place_id, path) as is_first,
    corner = max(corner) over (partition by place_id, path) as is_last
from edges
where tail <-> head > 0
