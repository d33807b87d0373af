select
    service,
    month,
    airport,
    case
        when pickup_zone_id = dropoff_zone_id then 'within'
        when pickup_zone_id = zone_id then 'from'
        else 'to'
    end as direction,
    sum(trips)::bigint as trips,
    sum(revenue) as revenue,
    sum(timed_trips)::bigint as timed_trips,
    sum(duration_s) as duration_s,
    sum(priced_trips)::bigint as priced_trips
from {{ ref('int_taxi_routes') }}
join {{ ref('taxi_airports') }} on zone_id in (pickup_zone_id, dropoff_zone_id)
group by 1, 2, 3, 4
