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
    fare_amount,
    tip_amount,
    tolls_amount,
    total_amount,
    has_stray_date,
    has_odd_duration,
    has_odd_distance,
    has_odd_amount
from {{ ref('stg_taxi_trips') }} as trips
{{ join_zone('pickup') }}
{{ join_zone('dropoff') }}
{{ join_code('vendor', 'vendor_id') }}
{{ join_code('rate', 'rate_code') }}
{{ join_code('payment', 'payment_type') }}
{{ join_code('trip_type', 'trips.trip_type') }}
where is_metered and is_counted
