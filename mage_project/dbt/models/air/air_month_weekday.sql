{{ sliced_by('int_air_months', ['station_id', 'month']) }}

select
    station_id,
    station,
    indicator,
    month,
    {{ month_labels('month') }},
    weekday,
    weekday_name,
    (sum(value_sum) / sum(hours))::double precision as mean,
    sum(hours)::bigint as hours,
    sum(value_sum) as value_sum
from {{ ref('air_daily') }}
where value_sum is not null
group by station_id, station, indicator, month, weekday, weekday_name
