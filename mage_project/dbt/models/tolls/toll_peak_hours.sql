with covered as (
    select hour, count(*) as days from {{ ref('int_toll_hours') }} group by hour
),

hours as (
    select
        hour,
        days,
        sum(passages)::bigint as passages,
        sum(heavy_passages)::bigint as heavy_passages,
        {{ ratio('sum(passages)', 'days') }} as passages_per_day
    from {{ ref('toll_hourly') }}
    join covered using (hour)
    group by hour, days
)

select
    hour,
    passages,
    heavy_passages,
    {{ ratio('heavy_passages', 'passages') }} as heavy_share,
    passages_per_day / sum(passages_per_day) over () as share_of_day,
    rank() over (order by passages_per_day desc) as rank,
    days,
    passages_per_day
from hours
