{{ sliced_by('int_taxi_months', ['service', 'month']) }}

with routes as (
    select
        service,
        month,
        pickup_zone_id,
        dropoff_zone_id,
        count(*) as trips,
        count(total_cents) as priced_trips,
        {{ dollars('sum(total_cents)') }} as revenue,
        -- Collected first: many small sorts are much quicker than one of all trips.
        array_agg(duration_s) filter (where not has_odd_duration and not has_odd_speed) as durations
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_counted
    group by pickup_zone_id, dropoff_zone_id, month, service
)

select
    service,
    month,
    pickup_zone_id,
    dropoff_zone_id,
    trips,
    revenue,
    timed_trips,
    duration_s,
    seconds[1] / 60 as minutes_p10,
    seconds[2] / 60 as minutes_p50,
    seconds[3] / 60 as minutes_p90,
    priced_trips
from routes, lateral (
    select
        count(duration) as timed_trips,
        sum(duration) as duration_s,
        percentile_cont(array[0.1, 0.5, 0.9]) within group (order by duration) as seconds
    from unnest(durations) as duration
) as timed
