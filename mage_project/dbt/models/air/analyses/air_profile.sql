with cells as (
    select
        station_id,
        indicator,
        month,
        {{ weekday_of('day') }} as weekday,
        local_hour,
        count(*) as hours,
        {{ exact_sum('value') }} as value_sum,
        {{ common_unit() }} as unit,
        count(*) filter (where is_converted) as converted_hours
    from {{ ref('air_readings') }}
    where not {{ is_direction('indicator') }}
    group by 1, 2, 3, 4, 5
)

select
    station_id,
    station,
    indicator,
    month,
    {{ month_labels('month') }},
    weekday,
    {{ weekday_name('weekday') }} as weekday_name,
    local_hour,
    hours,
    value_sum,
    unit,
    converted_hours
from cells
join {{ ref('air_stations') }} using (station_id)
