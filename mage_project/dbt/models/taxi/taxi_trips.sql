-- DISTINCT lets PostgreSQL skip the join in a query that does not ask about refunds.
with refunds as (
    select distinct source_id, pickup_at, dropoff_at, route_id, charged_cents
    from {{ ref('int_taxi_refunds') }}
),

trips as (
    select *, abs(total_cents) as charged_cents
    from {{ ref('stg_taxi_trips') }}
    where is_metered and is_counted
)

select
    source_id,
    service,
    month,
    pickup_at,
    dropoff_at,
    duration_s,
    {{ zone_names('pickup') }},
    {{ zone_names('dropoff') }},
    passenger_count,
    distance_mi,
    {{ decoded('vendor', 'vendor_id') }} as vendor,
    {{ decoded('rate', 'rate_code') }} as rate,
    {{ decoded('payment', 'payment_type') }} as payment,
    {{ decoded('trip_type', 'trips.trip_type') }} as trip_type,
    {{ dollars('fare_cents') }} as fare_amount,
    {{ dollars('tip_cents') }} as tip_amount,
    {{ dollars('tolls_cents') }} as tolls_amount,
    {{ dollars('total_cents') }} as total_amount,
    has_stray_date,
    has_odd_duration,
    has_odd_distance,
    has_odd_amount,
    {{ dollars('surcharge_cents') }} as surcharge_amount,
    has_zero_distance,
    has_odd_speed,
    refunds.charged_cents is not null and is_negative as is_refund,
    refunds.charged_cents is not null and not is_negative as is_refunded
from trips
left join refunds using (source_id, pickup_at, dropoff_at, route_id, charged_cents)
{{ join_zone('pickup') }}
{{ join_zone('dropoff') }}
{{ join_code('vendor', 'vendor_id') }}
{{ join_code('rate', 'rate_code') }}
{{ join_code('payment', 'payment_type') }}
{{ join_code('trip_type', 'trips.trip_type') }}
