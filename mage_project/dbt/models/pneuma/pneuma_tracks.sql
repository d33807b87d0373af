{{ sliced_by_source('pneuma') }}

with travel as (
    select source_id, track_id, min(start_s) as first_seen_s, {{ time_and_distance() }}
    from {{ ref('int_pneuma_travel') }}
    where {{ from_changed_sources() }}
    group by source_id, track_id
),

events as (
    select
        source_id,
        track_id,
        count(*) filter (where event = 'stop') as stops,
        count(*) filter (where event = 'stop' and not began_unseen) as seen_stops,
        sum(duration_s) filter (where event = 'stop') as stopped_s,
        count(*) filter (where event = 'harsh braking') as harsh_brakings,
        count(*) filter (where event = 'harsh acceleration') as harsh_accelerations,
        count(*) filter (where event = 'tracking fault') as tracking_faults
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
    coalesce(vehicle_seconds, 0) as duration_s,
    coalesce(vehicle_metres, 0) as distance_m,
    published_distance_m,
    {{ speed_kmh('traffic_metres', 'traffic_seconds') }} as speed_kmh,
    coalesce(stops, 0) as stops,
    coalesce(stopped_s, 0) as stopped_s,
    coalesce(harsh_brakings, 0) as harsh_brakings,
    coalesce(harsh_accelerations, 0) as harsh_accelerations,
    coalesce(tracking_faults, 0) as tracking_faults,
    coalesce(parked_seconds, 0) as parked_seconds,
    coalesce(traffic_seconds, 0) as traffic_seconds,
    coalesce(traffic_metres, 0) as traffic_metres,
    coalesce(seen_stops, 0) as seen_stops
from {{ ref('stg_pneuma_tracks') }}
left join {{ ref('pneuma_vehicle_sizes') }} using (vehicle_type)
left join travel using (source_id, track_id)
left join events using (source_id, track_id)
where {{ from_changed_sources() }}
