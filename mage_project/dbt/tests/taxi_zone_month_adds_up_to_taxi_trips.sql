{{ config(tags=['thorough']) }}

with both_ways as (
    select
        service,
        month,
        count(*) as trips,
        count(total_amount) as priced_trips,
        sum(total_amount) as revenue
    from {{ ref('taxi_trips') }}
    group by service, month
    union all
    select service, month, -trips, -priced_trips, -revenue
    from {{ ref('taxi_zone_month') }}
)

select service, month
from both_ways
group by service, month
having sum(trips) <> 0 or sum(priced_trips) <> 0 or sum(revenue) <> 0
