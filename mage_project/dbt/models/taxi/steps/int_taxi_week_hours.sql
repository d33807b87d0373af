{{ sliced_by('int_taxi_months', ['service', 'month']) }}

select
    service,
    month,
    pickup_zone_id,
    {{ weekday_of('hour_at') }} as weekday,
    date_part('hour', hour_at)::integer as hour,
    sum(trips)::bigint as trips
from {{ ref('int_taxi_hours') }}
where hour_at is not null
group by 1, 2, 3, 4, 5
