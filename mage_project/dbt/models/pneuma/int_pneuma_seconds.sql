{{ sliced_by_source('pneuma') }}

-- A step leads from one point to the next. Its time is measured, since frame rates differ.
with steps as (
    select
        *,
        lead(time_s) over track - time_s as seconds,
        (speed_ms + lead(speed_ms) over track) / 2 as mean_speed_ms
    from {{ ref('stg_pneuma_points') }}
    where {{ from_changed_sources() }}
    window track as (partition by track_id, source_id order by time_s, speed_ms)
),

seconds as (
    select
        source_id,
        track_id,
        floor(time_s)::integer as second,
        min(time_s) as start_s,
        sum(seconds) as seconds,
        sum(seconds * mean_speed_ms) as metres,
        avg(lat) as lat,
        avg(lon) as lon
    from steps
    where seconds > 0 and seconds <= {{ var('pneuma_longest_gap_s') }}
    group by 1, 2, 3
),

tracks as (
    select * from {{ ref('stg_pneuma_tracks') }} where {{ from_changed_sources() }}
)

select
    source_id,
    recording,
    track_id,
    vehicle_type,
    second,
    floor(second / 60.0)::integer as minute,
    start_s,
    seconds,
    metres,
    {{ speed_kmh('metres', 'seconds') }} as speed_kmh,
    lat,
    lon
from seconds
join tracks using (source_id, track_id)
