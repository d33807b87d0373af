{{ sliced_by_source('pneuma') }}

with totals as (
    select
        source_id,
        recording,
        vehicle_type,
        count(*) as vehicles,
        sum(parked_seconds) as parked_seconds,
        sum(traffic_seconds) as traffic_seconds,
        sum(traffic_metres) as traffic_metres,
        sum(stopped_s) as stopped_s,
        sum(harsh_brakings)::bigint as harsh_brakings,
        sum(harsh_accelerations)::bigint as harsh_accelerations,
        sum(seen_stops)::bigint as seen_stops
    from {{ ref('pneuma_tracks') }}
    where {{ from_changed_sources() }}
    group by source_id, recording, vehicle_type
),

running_seconds as (
    select
        source_id,
        vehicle_type,
        seconds,
        metres,
        speed_kmh,
        sum(seconds) over (same_type order by speed_kmh) / sum(seconds) over same_type as share
    from {{ ref('int_pneuma_travel') }}
    where {{ from_changed_sources() }} and not is_standing and not is_parked
    window same_type as (partition by source_id, vehicle_type)
),

running as (
    select
        source_id,
        vehicle_type,
        sum(seconds) as running_seconds,
        sum(metres) as running_metres,
        min(speed_kmh) filter (where share >= 0.85) as running_speed_p85_kmh
    from running_seconds
    group by source_id, vehicle_type
)

select
    totals.*,
    coalesce(running_seconds, 0) as running_seconds,
    coalesce(running_metres, 0) as running_metres,
    {{ speed_kmh('traffic_metres', 'traffic_seconds') }} as speed_kmh,
    {{ speed_kmh('running_metres', 'running_seconds') }} as running_speed_kmh,
    running_speed_p85_kmh,
    1000 * {{ ratio('seen_stops', 'traffic_metres') }} as stops_per_km,
    1000 * {{ ratio('harsh_brakings', 'traffic_metres') }} as harsh_brakings_per_km,
    1000 * {{ ratio('harsh_accelerations', 'traffic_metres') }} as harsh_accelerations_per_km
from totals
left join running using (source_id, vehicle_type)
