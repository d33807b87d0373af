{{ config(tags=['thorough']) }}

with both_ways as (
    select service, month, count(*) as trips, coalesce(sum(total_amount), 0) as revenue
    from {{ ref('taxi_trips') }}
    group by service, month
    union all
    select service, month, -trips, -revenue
    from {{ ref('taxi_zone_month') }}
)

select service, month
from both_ways
group by service, month
having sum(trips) <> 0 or sum(revenue) <> 0
