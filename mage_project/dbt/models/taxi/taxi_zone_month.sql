with totals as (
    select
        service,
        month,
        pickup_zone_id,
        sum(trips)::bigint as trips,
        sum(revenue) as revenue,
        sum(measured_trips)::bigint as measured_trips,
        sum(distance_mi) as distance_mi
    from {{ ref('int_taxi_payments') }}
    group by service, month, pickup_zone_id
)

select service, month, {{ zone_names('pickup') }}, trips, revenue, measured_trips, distance_mi
from totals
{{ join_zone('pickup') }}
