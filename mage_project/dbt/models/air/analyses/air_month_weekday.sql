{% set possible_hours = 'sum(' ~ hours_in('day', '1 day') ~ ')' %}

select
    station_id,
    station,
    indicator,
    month,
    {{ month_labels('month') }},
    weekday,
    weekday_name,
    {{ mean_if_captured(possible_hours) }} as mean,
    sum(hours)::bigint as hours,
    sum(value_sum) as value_sum,
    sum(hours) / {{ possible_hours }} as coverage,
    {{ common_unit('hours > 0') }} as unit,
    sum(converted_hours)::bigint as converted_hours
from {{ ref('air_daily') }}
where not {{ is_direction('indicator') }}
group by station_id, station, indicator, month, weekday, weekday_name
