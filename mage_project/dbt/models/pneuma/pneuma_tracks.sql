{{ sliced_by_source('pneuma') }}

with travel as (
    select
        source_id,
        track_id,
        min(start_s) as first_seen_s,
        sum(seconds) as duration_s,
        sum(metres) as distance_m
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }}
    group by source_id, track_id
),

events as (
    select
        source_id,
        track_id,
        count(*) filter (where event = 'stop') as stops,
        sum(duration_s) filter (where event = 'stop') as stopped_s,
        count(*) filter (where event = 'harsh braking') as harsh_brakings
    from {{ ref('pneuma_events') }}
    where {{ from_changed_sources() }}
    group by source_id, track_id
)

select
    source_id,
    recording,
    track_id,
    vehicle_type,
    length_m,
    width_m,
    first_seen_s,
    coalesce(duration_s, 0) as duration_s,
    coalesce(distance_m, 0) as distance_m,
    published_distance_m,
    {{ speed_kmh('distance_m', 'duration_s') }} as speed_kmh,
    coalesce(stops, 0) as stops,
    coalesce(stopped_s, 0) as stopped_s,
    coalesce(harsh_brakings, 0) as harsh_brakings
from {{ ref('stg_pneuma_tracks') }}
left join {{ ref('pneuma_vehicle_sizes') }} using (vehicle_type)
left join travel using (source_id, track_id)
left join events using (source_id, track_id)
where {{ from_changed_sources() }}
