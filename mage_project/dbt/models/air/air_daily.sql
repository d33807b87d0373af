with series as (
    select
        station_id,
        indicator,
        date_trunc('year', month::timestamp) as year_start,
        array_agg(day) as measured_days,
        min(min(month)) over (partition by station_id) as first_month,
        max(max(month)) over (partition by station_id) as last_month
    from {{ ref('int_air_days') }}
    group by 1, 2, 3
),

-- From the station's first month to its last, in the years that have the indicator.
empty_days as (
    select station_id, indicator, midnight::date as day, {{ month_of('midnight') }} as month
    from series, generate_series(
        greatest(year_start, first_month),
        least(year_start + interval '1 year', last_month + interval '1 month', {{ in_tallinn('now()') }})
            - interval '1 day',
        interval '1 day'
    ) as midnight
    where midnight::date <> all(measured_days)
),

{% set figures = ['mean', 'value_sum', 'minimum', 'maximum', 'max_8h_mean', 'unit'] %}
days as (
    select station_id, indicator, day, month, hours, converted_hours, {{ figures | join(', ') }}
    from {{ ref('int_air_days') }}
    union all
    select station_id, indicator, day, month, 0, 0{% for name in figures %}, null as {{ name }}{% endfor %}
    from empty_days
),

limits as (
    select
        indicator,
        min(limit_value) filter (where standard = 'EU') as eu_limit,
        min(limit_value) filter (where standard = 'EU 2030') as eu_2030_limit,
        min(limit_value) filter (where standard = 'WHO 2021') as who_limit
    from {{ ref('air_limits') }}
    where period = case indicator when 'O3' then '8 hours' else 'day' end
    group by indicator
)

select
    station_id,
    station,
    days.indicator,
    day,
    month,
    {{ month_labels('month') }},
    {{ weekday_of('day') }} as weekday,
    {{ weekday_name(weekday_of('day')) }} as weekday_name,
    mean,
    hours,
    value_sum,
    hours / {{ hours_in('day', '1 day') }} as coverage,
    minimum,
    maximum,
    max_8h_mean,
    eu_limit,
    eu_2030_limit,
    who_limit,
    unit,
    converted_hours
from days
join {{ ref('air_stations') }} using (station_id)
-- Values in an unknown unit cannot be held against a limit.
left join limits on limits.indicator = days.indicator and (unit is not null or hours = 0)
