with legs as (
    select airport, 'from' as direction, routes.*
    from {{ ref('int_taxi_routes') }} as routes
    join {{ ref('taxi_airports') }} on zone_id = pickup_zone_id
    union all
    select airport, 'to', routes.*
    from {{ ref('int_taxi_routes') }} as routes
    join {{ ref('taxi_airports') }} on zone_id = dropoff_zone_id
)

select
    service,
    month,
    airport,
    direction,
    sum(trips)::bigint as trips,
    sum(revenue) as revenue,
    sum(timed_trips)::bigint as timed_trips,
    sum(duration_s) as duration_s
from legs
group by service, month, airport, direction
