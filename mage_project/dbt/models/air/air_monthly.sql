select
    station_id,
    station,
    indicator,
    month,
    {{ month_labels('month') }},
    {{ mean_if_captured(hours_in('month', '1 month')) }} as mean,
    sum(hours)::bigint as hours,
    sum(value_sum) as value_sum,
    sum(hours) / {{ hours_in('month', '1 month') }} as coverage,
    {{ common_unit('hours > 0') }} as unit,
    sum(converted_hours)::bigint as converted_hours
from {{ ref('air_daily') }}
where not {{ is_direction('indicator') }}
group by station_id, station, indicator, month
