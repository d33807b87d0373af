{{ sliced_by_place_and_recording() }}

{% set reach_m = var('pneuma_road_width_m') / 2 %}

with lines as materialized (
    select
        *,
        point({{ reach_m }} / metres_per_lon, {{ reach_m }} / metres_per_lat) as margin
    from {{ ref('int_place_outlines') }}
    where {{ from_changed_sources() }} and kind = 'line'
),

-- Each vehicle's first point in each second.
firsts as (
    select source_id, track_id, min(start_s) as time_s
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }} and exists (select from lines)
    group by source_id, track_id, second
),

points as materialized (
    select
        *,
        row_number() over (partition by source_id, track_id order by time_s) as point
    from (
        select distinct on (source_id, track_id, time_s) *
        from {{ ref('stg_pneuma_points') }}
        join firsts using (source_id, track_id, time_s)
        where {{ from_changed_sources() }} and exists (select from lines)
    ) as chosen
),

near as materialized (
    select place_id, points.source_id, track_id, time_s, point, speed_kmh,
        {{ in_metres('points.lon', 'points.lat') }} as spot
    from points
    join lines as places on point(points.lon, points.lat) <@ box(bounds[0] + margin, bounds[1] - margin)
),

projected as (
    select distinct on (place_id, source_id, track_id, time_s)
        near.*,
        start_m + greatest(0, least(forward_m, tail <-> head)) as position_m,
        -leftward_m as offset_m,
        (is_first and forward_m < 0) or (is_last and forward_m > tail <-> head) as is_beyond_an_end
    from near
    join {{ ref('int_place_edges') }} using (place_id)
    cross join lateral (
        select
            ((spot[0] - tail[0]) * (head[0] - tail[0]) + (spot[1] - tail[1]) * (head[1] - tail[1]))
                / (tail <-> head) as forward_m,
            {{ left_of('spot', 'tail', 'head') }} / (tail <-> head) as leftward_m
    ) as seen_from_the_edge
    where spot <-> lseg(tail, head) <= {{ reach_m }}
    order by place_id, source_id, track_id, time_s, spot <-> lseg(tail, head), start_m
),

passes as (
    select
        *,
        point - row_number() over (partition by place_id, source_id, track_id order by time_s) as pass
    from projected
    where not is_beyond_an_end
),

measured as (
    select
        *,
        min(time_s) over whole_pass as entered_s,
        last_value(position_m) over whole_pass - first_value(position_m) over whole_pass as gained_m,
        max(position_m) over whole_pass - min(position_m) over whole_pass as along_m,
        max(offset_m) over whole_pass - min(offset_m) over whole_pass as across_m
    from passes
    window whole_pass as (
        partition by place_id, source_id, track_id, pass order by time_s
        rows between unbounded preceding and unbounded following
    )
),

tracks as (
    select * from {{ ref('stg_pneuma_tracks') }} where {{ from_changed_sources() }}
)

-- Traffic that only crosses the road moves further across it than along it.
select
    recording,
    place,
    track_id,
    vehicle_type,
    time_s,
    position_m,
    offset_m,
    speed_kmh,
    case when gained_m >= 0 then 'forward' else 'backward' end as direction,
    entered_s,
    measured.source_id as recording_id,
    place_id
from measured
join tracks using (source_id, track_id)
join lines using (place_id)
where along_m > across_m
