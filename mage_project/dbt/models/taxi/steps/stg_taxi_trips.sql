{% set longest_mi = var('taxi_longest_trip_mi') %}
{% set highest_total = var('taxi_highest_total') %}

-- Materialized, or the period would be worked out anew for each trip.
with periods as materialized (
    select
        source_id,
        main_month,
        months,
        cardinality(months) = 1 as is_one_month,
        main_month::timestamp as starts_at,
        main_month + interval '1 month' as ends_at
    from {{ ref('stg_taxi_sources') }}
),

trips as (
    select
        services.*,
        main_month,
        is_one_month,
        case
            when pickup_at is null then true
            when is_one_month then pickup_at < starts_at or pickup_at >= ends_at
            else ({{ month_of('pickup_at') }} <> all(months)) is true
        end as has_stray_date
    from {{ ref('stg_taxi_services') }} as services
    left join periods using (source_id)
)

select
    source_id,
    service,
    case
        when is_one_month or has_stray_date then main_month
        else {{ month_of('pickup_at') }}
    end as month,
    pickup_at,
    dropoff_at,
    duration_s,
    pickup_zone_id,
    dropoff_zone_id,
    coalesce(pickup_zone_id, 0) * 100000::bigint + coalesce(dropoff_zone_id, 0) as route_id,
    passenger_count,
    {{ finite('distance_mi') }} as distance_mi,
    vendor_id,
    rate_code,
    payment_type,
    trip_type,
    licence,
    {{ cents('fare_amount') }} as fare_cents,
    {{ cents('tip_amount') }} as tip_cents,
    {{ cents('tolls_amount') }} as tolls_cents,
    {{ cents('surcharge_amount') }} as surcharge_cents,
    {{ cents('total_amount') }} as total_cents,
    {{ cents('driver_pay') }} as driver_pay_cents,
    case when wait_s between 0 and 60.0 * {{ var('taxi_longest_wait_min') }} then wait_s end as wait_s,
    service in ('yellow', 'green') as is_metered,
    passenger_count is distinct from 0 as is_counted,
    total_amount < 0 as is_negative,
    has_stray_date,
    (duration_s not between 1 and 3600.0 * {{ var('taxi_longest_trip_h') }}) is true
        as has_odd_duration,
    (distance_mi not between 0 and {{ longest_mi }}) is true as has_odd_distance,
    (distance_mi = 0) is true as has_zero_distance,
    (
        distance_mi <= {{ longest_mi }}
        and distance_mi * 3600 > {{ var('taxi_highest_mph') }} * duration_s
        and duration_s >= 1
    ) is true as has_odd_speed,
    (
        total_amount not between 0 and {{ highest_total }}
        or fare_amount not between 0 and {{ highest_total }}
        or tip_amount not between 0 and {{ highest_total }}
    ) is true as has_odd_amount
from trips
