select service, month, day, {{ zone_names('pickup') }}, trips, revenue, priced_trips
from {{ ref('int_taxi_days') }}
{{ join_zone('pickup') }}
