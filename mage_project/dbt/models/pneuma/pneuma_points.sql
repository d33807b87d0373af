{% set margin = var('pneuma_fault_margin_s') %}

-- The lateral join reads only the recordings that a query asks for.
select
    source_id,
    recording,
    track_id,
    vehicle_type,
    time_s,
    slot_starts_at + make_interval(secs => time_s) as observed_at,
    points.lat,
    points.lon,
    x_m,
    y_m,
    points.distance_m,
    heading_deg,
    points.speed_kmh,
    smooth_speed_kmh,
    smooth_acc_ms2,
    is_parked,
    is_faulty
from {{ ref('pneuma_recordings') }} as recordings
cross join lateral (
    with spans as (
        select
            track_id,
            -- Beginnings and ends in turn, so that a time inside a span falls in an odd bucket.
            array_agg(edge_s order by edge_s) filter (where event = 'parked') as parked_edges,
            array_agg(start_s - {{ margin }} order by start_s) filter (where event = 'tracking fault')
                as fault_starts,
            array_agg(end_s + {{ margin }} order by end_s) filter (where event = 'tracking fault')
                as fault_ends
        from {{ ref('pneuma_events') }}, unnest(array[
            start_s, end_s + case when ended_unseen then 0.001 else -0.001 end
        ]) as edge_s
        where source_id = recordings.source_id
        group by track_id
    ),

    tracks as (
        select track_id, vehicle_type, parked_edges, fault_starts, fault_ends
        from {{ ref('pneuma_tracks') }}
        left join spans using (track_id)
        where source_id = recordings.source_id
    ),

    smoothed as (
        select
            track_id,
            time_s,
            lat,
            lon,
            speed_kmh,
            {{ step_seconds() }} * (speed_ms + lead(speed_ms, 1, speed_ms) over track) / 2 as step_m,
            avg(speed_kmh) over around as smooth_speed_kmh,
            {{ smooth_acceleration() }} as smooth_acc_ms2,
            {{ moved('lat') }} * {{ metres_per_lat('lat') }} as north_m,
            {{ moved('lon') }} * {{ metres_per_lon('lat') }} as east_m
        from {{ points_of('recordings.source_id') }} as points
        window
            track as (partition by track_id order by time_s),
            around as (partition by track_id {{ surrounding_second() }})
    ),

    headed as (
        select
            *,
            case when smooth_speed_kmh >= {{ var('pneuma_stop_speed_kmh') }} and (north_m <> 0 or east_m <> 0)
                then array[time_s, degrees(atan2(east_m, north_m)) + case when east_m < 0 then 360 else 0 end]
            end as timed_heading
        from smoothed
    ),

    -- A standing vehicle keeps its last heading or, before it has moved, has its first.
    travelled as (
        select
            *,
            coalesce(sum(step_m) over (track rows between unbounded preceding and 1 preceding), 0)
                as distance_m,
            (coalesce(
                max(timed_heading) over (track rows unbounded preceding),
                min(timed_heading) over (track rows between unbounded preceding and unbounded following)
            ))[2] as heading_deg
        from headed
        window track as (partition by track_id order by time_s)
    )

    select
        travelled.*,
        vehicle_type,
        (width_bucket(time_s, parked_edges) % 2 = 1) is true as is_parked,
        (width_bucket(time_s, fault_starts) > width_bucket(time_s, fault_ends)) is true as is_faulty
    from travelled
    join tracks using (track_id)
) as points
cross join lateral {{ utm('points.lat', 'points.lon', var('pneuma_utm_zone')) }} as projected
