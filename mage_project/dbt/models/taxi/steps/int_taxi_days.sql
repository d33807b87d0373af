{{ sliced_by('int_taxi_months', ['service', 'month']) }}

select
    service,
    month,
    hour_at::date as day,
    pickup_zone_id,
    sum(trips)::bigint as trips,
    {{ dollars('sum(total_cents)') }} as revenue,
    sum(priced_trips)::bigint as priced_trips
from {{ ref('int_taxi_hours') }}
group by 1, 2, 3, 4
