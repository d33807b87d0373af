{{ sliced_by_place_and_recording() }}

with {{ steps_and_cuts('line') }},

timed as (
    select
        place_id,
        source_id,
        track_id,
        time_s + share * seconds as time_s,
        3.6 * (speed_ms + share * (next_speed_ms - speed_ms)) as speed_kmh,
        bearing + case when goes_left then -90 else 90 end as towards_deg,
        {{ along('origin', 'target', 'share') }} as spot,
        lag(time_s + share * seconds) over passage as previous_s
    from cuts
    window passage as (partition by place_id, source_id, track_id order by time_s, share)
),

-- A vehicle that jitters on the line crosses it anew only after it has been clear of it.
returns as (
    select distinct place_id, timed.source_id, timed.track_id, time_s
    from timed
    join outlines as places using (place_id)
    join (select * from {{ ref('int_pneuma_seconds') }} where {{ from_changed_sources() }}) as travel
        on (travel.source_id, travel.track_id) = (timed.source_id, timed.track_id)
        and (start_s + end_s) / 2 between previous_s and time_s
    where {{ var('pneuma_jitter_m') }} < all(
        select {{ in_metres('(center(extent))[0]', '(center(extent))[1]') }} <-> path
        from unnest(paths) as path
    )
),

crossings as (
    select distinct on (place_id, source_id, track_id, time_s) timed.*
    from timed
    left join returns using (place_id, source_id, track_id, time_s)
    where previous_s is null or returns.time_s is not null
),

tracks as (
    select * from {{ ref('stg_pneuma_tracks') }} where {{ from_changed_sources() }}
)

select
    recording,
    place,
    track_id,
    vehicle_type,
    time_s,
    (array['northbound', 'eastbound', 'southbound', 'westbound'])
        [floor((towards_deg + 405) / 90)::integer % 4 + 1] as direction,
    speed_kmh,
    floor(time_s / 60)::integer as minute,
    places.lat + spot[1] / metres_per_lat as lat,
    places.lon + spot[0] / metres_per_lon as lon,
    crossings.source_id as recording_id,
    place_id
from crossings
join tracks using (source_id, track_id)
join outlines as places using (place_id)
