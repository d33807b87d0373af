{{ sliced_by('int_taxi_months', ['service', 'month']) }}

-- Grouped by every flag, so that several marts can choose their trips from one reading of them.
select
    source_id,
    service,
    month,
    pickup_zone_id,
    payment_type,
    licence,
    is_counted,
    has_stray_date,
    has_odd_duration,
    has_odd_distance,
    has_zero_distance,
    has_odd_speed,
    has_odd_amount,
    -- Tips are recorded for cards only.
    (payment_type = 1 and fare_cents > 0 and tip_cents is not null) is true as shows_tip,
    count(*) as trips,
    count(duration_s) as known_durations,
    count(passenger_count) as known_passenger_counts,
    count(distance_mi) as known_distances,
    count(total_cents) as known_totals,
    count(fare_cents) as known_fares,
    count(driver_pay_cents) as known_driver_pays,
    count(wait_s) as known_waits,
    sum(distance_mi) as distance_mi,
    sum(total_cents) as total_cents,
    sum(fare_cents) as fare_cents,
    sum(tip_cents) as tip_cents,
    sum(tolls_cents) as tolls_cents,
    sum(surcharge_cents) as surcharge_cents,
    sum(driver_pay_cents) as driver_pay_cents,
    sum(wait_s) as wait_s,
    min(pickup_at) as first_pickup_at,
    max(pickup_at) as last_pickup_at
from {{ ref('stg_taxi_trips') }}
where {{ from_changed_sources() }}
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
