select
    service,
    month,
    {{ zone_names('pickup') }},
    weekday,
    {{ weekday_name('weekday') }} as weekday_name,
    hour,
    trips
from {{ ref('int_taxi_week_hours') }}
{{ join_zone('pickup') }}
