with covered as (
    select weekday, hour, count(*) as days from {{ ref('int_toll_hours') }} group by weekday, hour
),

-- Hour by hour, so that a day which is covered only in part does not lower the mean.
hours as (
    select
        weekday,
        days,
        coalesce(sum(passages), 0) as passages,
        coalesce(sum(heavy_passages), 0) as heavy_passages
    from covered
    left join {{ ref('toll_hourly') }} using (weekday, hour)
    group by weekday, hour, days
)

select
    weekday,
    {{ weekday_name('weekday') }} as weekday_name,
    sum(passages)::bigint as passages,
    sum(heavy_passages)::bigint as heavy_passages,
    sum(days)::bigint as hours,
    case when count(*) = 24 then sum({{ ratio('passages', 'days') }}) end as passages_per_day
from hours
group by weekday
