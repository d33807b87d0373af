{{ config(tags=['thorough']) }}

with counts as (
    select service, sum(trips) as trips from {{ ref('taxi_quality') }} group by service
    union all
    select service, sum(trips) from {{ ref('taxi_daily') }} group by service
    union all
    select service, sum(trips) from {{ ref('taxi_routes') }} group by service
)

select service
from counts
where trips > 0
group by service
having count(*) <> 3 or min(trips) <> max(trips)
