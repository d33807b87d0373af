{{ sliced_by_source('pneuma') }}
{{ config(pre_hook='set local max_parallel_workers_per_gather = 0') }}

-- This is the one reading of all points. They are stored in order, which one process sorts quickest.
with steps as (
    select
        source_id,
        track_id,
        time_s,
        lat,
        lon,
        speed_ms,
        {{ step_seconds() }} as seconds,
        coalesce(lead(speed_ms) over track, speed_ms) as next_speed_ms
    from {{ ref('stg_pneuma_points') }}
    where {{ from_changed_sources() }}
    window track as (partition by track_id, source_id order by time_s, speed_ms rows unbounded preceding)
)

select
    source_id,
    track_id,
    floor(time_s)::integer as second,
    {{ is_standing() }} as is_standing,
    min(time_s) as start_s,
    max(time_s + seconds) as end_s,
    sum(seconds) as seconds,
    sum(seconds * (speed_ms + next_speed_ms)) / 2 as metres,
    max(abs(next_speed_ms - speed_ms) / nullif(seconds, 0)) as steepest_ms2,
    box(point(min(lon), min(lat)), point(max(lon), max(lat))) as extent
from steps
group by 1, 2, 3, 4
