{{ sliced_by_source('zones', where=has_zone_shapes() ~ ' and exists (select from meta.sources where '
    ~ has_coordinates() ~ ')') }}

{# The zones as one sorted list, in which a binary search finds a trip's zone: see zone_at. #}

with polygons as (
    select source_id, zone_id, row_number() over () as polygon, rings
    from {{ source('raw', 'taxi_zone_shapes') }}, {{ parts_of('geometry') }} as rings
    where {{ from_changed_sources() }} and jsonb_typeof(geometry -> 'coordinates') = 'array'
),

corners as (
    select
        source_id,
        zone_id,
        polygon,
        ring.number as ring,
        corner.number as corner,
        point((degrees -> 0)::double precision, (degrees -> 1)::double precision) as tail
    from polygons,
        jsonb_array_elements(rings) with ordinality as ring (corners, number),
        jsonb_array_elements(ring.corners) with ordinality as corner (degrees, number)
),

edges as (
    select *, lead(tail) over (partition by polygon, ring order by corner) as head
    from corners
),

-- Where an edge crosses the middle line of a strip.
crossings as (
    select
        source_id,
        zone_id,
        polygon,
        strip,
        tail[0] + (head[0] - tail[0]) * ({{ middle_of('strip') }} - tail[1]) / (head[1] - tail[1]) as lon
    from edges, generate_series(
        {{ first_strip_above('least(tail[1], head[1])') }},
        {{ first_strip_above('greatest(tail[1], head[1])') }} - 1
    ) as strip
    where head[1] <> tail[1]
),

-- From the west, a polygon's crossings lead into it and out of it in turn.
stretches as (
    select
        source_id,
        zone_id,
        {{ strip_key('strip', 'lon') }} as begins,
        {{ strip_key('strip', 'lead(lon) over eastwards') }} as ends,
        row_number() over eastwards % 2 = 1 as is_inside
    from crossings
    window eastwards as (partition by polygon, strip order by lon)
),

followed as (
    select
        *,
        max(ends) over in_order as covered_to,
        lead(begins) over in_order as next_begins
    from stretches
    where is_inside
    window in_order as (order by begins rows unbounded preceding)
),

-- After a stretch that no other adjoins comes one with no zone.
starts as (
    select source_id, begins, zone_id from followed
    union all
    select source_id, covered_to, 0::smallint from followed
    where (next_begins <= covered_to + 1e-7) is not true
)

select source_id, array_agg(begins) as starts, array_agg(zone_id) as zone_ids
from (select * from starts order by begins) as sorted
group by source_id
