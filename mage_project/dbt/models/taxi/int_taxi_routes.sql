{{ sliced_by('int_taxi_months', ['service', 'month']) }}

with trips as (
    select
        service,
        month,
        pickup_zone_id,
        dropoff_zone_id,
        total_amount,
        case when not has_odd_duration then duration_s end as duration_s
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_counted
),

routes as (
    select
        service,
        month,
        pickup_zone_id,
        dropoff_zone_id,
        count(*) as trips,
        sum(total_amount) as revenue,
        count(duration_s) as timed_trips,
        sum(duration_s) as duration_s,
        -- Collected first: many small sorts are much quicker than one of all trips.
        array_agg(duration_s) as durations
    from trips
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
    seconds[3] / 60 as minutes_p90
from routes, lateral (
    select percentile_cont(array[0.1, 0.5, 0.9]) within group (order by duration) as seconds
    from unnest(durations) as duration
) as percentiles
