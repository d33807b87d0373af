{{ sliced_by_source('pneuma') }}

with traffic as (
    select
        source_id,
        recording,
        -- The publisher's names are like 20181024_d5_0830_0900.
        regexp_match(
            recording, '^([12]\d{3})(0[1-9]|1[0-2])([0-3]\d)_(d[0-9xX]+)_([0-2]\d)([0-5]\d)_\d{4}'
        ) as named,
        count(*) as vehicles,
        sum(duration_s) as vehicle_seconds,
        sum(distance_m) as vehicle_metres,
        sum(parked_seconds) as parked_seconds,
        sum(traffic_seconds) as traffic_seconds,
        sum(traffic_metres) as traffic_metres,
        sum(stops)::bigint as stops,
        sum(harsh_brakings)::bigint as harsh_brakings,
        sum(harsh_accelerations)::bigint as harsh_accelerations,
        sum(tracking_faults)::bigint as tracking_faults
    from {{ ref('pneuma_tracks') }}
    where {{ from_changed_sources() }}
    group by source_id, recording
),

dated as (
    select
        *,
        make_date(named[1]::integer, named[2]::integer, 1) + named[3]::integer - 1 as day
    from traffic
),

observed as (
    select source_id, sum(observed_s) as observed_s
    from {{ ref('int_pneuma_minutes') }}
    where {{ from_changed_sources() }}
    group by source_id
),

centres as (
    select source_id, avg(cell_lat) as lat, avg(cell_lon) as lon
    from {{ ref('pneuma_speed_grid') }}
    where {{ from_changed_sources() }}
    group by source_id
)

select
    source_id,
    recording,
    day,
    named[4] as drone,
    day + make_interval(hours => named[5]::integer, mins => named[6]::integer) as slot_starts_at,
    coalesce(observed_s, 0) as observed_s,
    vehicles,
    vehicle_seconds,
    vehicle_metres,
    {{ speed_kmh('traffic_metres', 'traffic_seconds') }} as speed_kmh,
    stops,
    harsh_brakings,
    lat,
    lon,
    parked_seconds,
    traffic_seconds,
    traffic_metres,
    {{ ratio('traffic_seconds', 'observed_s') }} as accumulation,
    harsh_accelerations,
    tracking_faults
from dated
left join observed using (source_id)
left join centres using (source_id)
