select
    service,
    month,
    {{ zone_names('pickup') }},
    {{ zone_names('dropoff') }},
    trips,
    revenue,
    timed_trips,
    duration_s,
    minutes_p10,
    minutes_p50,
    minutes_p90,
    priced_trips
from {{ ref('int_taxi_routes') }}
{{ join_zone('pickup') }}
{{ join_zone('dropoff') }}
