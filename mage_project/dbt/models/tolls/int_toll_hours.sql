with days as (
    select
        day,
        min(hour) as first_hour,
        max(hour) as last_hour,
        lag(day) over (order by day) = day - 1 as follows_a_day,
        lead(day) over (order by day) = day + 1 as precedes_a_day
    from {{ ref('toll_hourly') }}
    where day is not null
    group by day
)

-- A run of days is covered from its first passage to its last, quiet hours included.
select day, {{ weekday_of('day') }} as weekday, hour
from days, generate_series(
    case when follows_a_day then 0 else first_hour end,
    case when precedes_a_day then 23 else last_hour end
) as hour
