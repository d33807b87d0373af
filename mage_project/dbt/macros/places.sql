{# One slice for each place in each recording, so that either may be loaded first. #}
{% macro sliced_by_place_and_recording() %}
    {{ sliced_by('int_place_recordings', ['recording_id', 'place_id']) }}
    {{ config(pre_hook='{{ hash_joins_only() }}') }}
{% endmacro %}


{# A point in metres east and north of the middle of a row of marts.places. The scale is fixed for
   a place, so a line that is straight in degrees, as GeoJSON's are, stays straight. #}
{% macro in_metres(lon, lat, place='places') -%}
    point(
        ({{ lon }} - {{ place }}.lon) * {{ place }}.metres_per_lon,
        ({{ lat }} - {{ place }}.lat) * {{ place }}.metres_per_lat
    )
{%- endmacro %}


{# Twice the area of a triangle: positive if `point` lies left of the way from `start` to `end`. #}
{% macro left_of(point, start, end) -%}
    (({{ end }}[0] - {{ start }}[0]) * ({{ point }}[1] - {{ start }}[1])
        - ({{ end }}[1] - {{ start }}[1]) * ({{ point }}[0] - {{ start }}[0]))
{%- endmacro %}


{# The beginning of a WITH list, for the places of one kind. Nearly all of a recording is far from
   an outline, so only the seconds close to one are looked at point by point.

   seconds  a vehicle's second that may reach into a place's bounds, and if it `is_close`
   steps    the way from a point to the next, in the seconds that are close
   cuts     where a step cuts an edge of the place, as a `share` of the step #}
{% macro steps_and_cuts(kind) -%}
outlines as materialized (
    select * from {{ ref('int_place_outlines') }}
    where {{ from_changed_sources() }} and kind = '{{ kind }}'
),

whole_seconds as (
    select
        source_id,
        track_id,
        second,
        box(
            point(min((extent[1])[0]), min((extent[1])[1])),
            point(max((extent[0])[0]), max((extent[0])[1]))
        ) as extent
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }} and exists (select from outlines)
    group by source_id, track_id, second
),

-- A second's last step ends among the points of the next.
reaches as materialized (
    select
        *,
        lead(second) over track as next_second,
        bound_box(extent, lead(extent, 1, extent) over track) as reach
    from whole_seconds
    window track as (partition by source_id, track_id order by second)
),

seconds as materialized (
    select
        place_id,
        reaches.source_id,
        track_id,
        second,
        next_second,
        middle,
        radius_m,
        exists (select from unnest(paths) as path where middle <-> path <= radius_m) as is_close
    from reaches
    join outlines as places on reach && bounds
    cross join lateral (
        select
            {{ in_metres('(center(reach))[0]', '(center(reach))[1]') }} as middle,
            (width(reach) * metres_per_lon + height(reach) * metres_per_lat) / 2 + 0.01 as radius_m
        offset 0
    ) as circle
),

points as (
    select *, floor(time_s)::integer as second
    from {{ ref('stg_pneuma_points') }}
    where {{ from_changed_sources() }} and exists (select from seconds where is_close)
),

moves as materialized (
    select
        source_id,
        track_id,
        second,
        time_s,
        {{ step_seconds() }} as seconds,
        lon,
        lat,
        speed_ms,
        lead(lon) over track as next_lon,
        lead(lat) over track as next_lat,
        lead(speed_ms) over track as next_speed_ms
    from points
    join (
        select distinct source_id, track_id, unnest(array[second, next_second]) as second
        from seconds where is_close
    ) as wanted using (source_id, track_id, second)
    window track as (partition by source_id, track_id order by time_s, speed_ms)
),

steps as materialized (
    select
        place_id,
        moves.source_id,
        track_id,
        second,
        time_s,
        moves.seconds,
        speed_ms,
        next_speed_ms,
        {{ in_metres('moves.lon', 'moves.lat') }} as origin,
        {{ in_metres('next_lon', 'next_lat') }} as target
    from moves
    join seconds using (source_id, track_id, second)
    join outlines as places using (place_id)
    where is_close and moves.seconds > 0
),

close_edges as materialized (
    select place_id, source_id, track_id, second, tail, head, bearing
    from seconds
    join {{ ref('int_place_edges') }} using (place_id)
    where is_close and middle <-> lseg(tail, head) <= radius_m
),

-- A step cuts an edge if each has its ends on both sides of the other.
cuts as (
    select steps.*, bearing, before < 0 as goes_left, before / (before - after) as share
    from steps
    join close_edges using (place_id, source_id, track_id, second)
    cross join lateral (
        select
            {{ left_of('origin', 'tail', 'head') }} as before,
            {{ left_of('target', 'tail', 'head') }} as after
    ) as sides
    where (before < 0) <> (after < 0)
        and sign({{ left_of('tail', 'origin', 'target') }})
            * sign({{ left_of('head', 'origin', 'target') }}) <= 0
)
{%- endmacro %}


{# The point that lies a share of the way from `start` to `end`. #}
{% macro along(start, end, share) -%}
    ({{ start }} + ({{ end }} - {{ start }}) * point({{ share }}, 0))
{%- endmacro %}


{# A point is in an area if an odd number of its rings go round it, which leaves the holes out. #}
{% macro is_inside(point) -%}
    (select count(*) % 2 = 1 from unnest(rings) as ring where ring @> {{ point }})
{%- endmacro %}
