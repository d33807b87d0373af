{{ sliced_by('int_taxi_months', ['service', 'month']) }}

with trips as (
    select
        *,
        -- Tips are recorded for cards only.
        payment_type = 1 and fare_amount > 0 and not has_odd_amount as shows_tip
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_metered and is_counted
)

select
    service,
    month,
    pickup_zone_id,
    payment_type,
    count(*) as trips,
    coalesce(sum(total_amount), 0) as revenue,
    count(distance_mi) filter (where not has_odd_distance) as measured_trips,
    sum(distance_mi) filter (where not has_odd_distance) as distance_mi,
    count(*) filter (where shows_tip) as card_trips,
    sum(fare_amount) filter (where shows_tip) as card_fares,
    sum(tip_amount) filter (where shows_tip) as card_tips
from trips
group by 1, 2, 3, 4
