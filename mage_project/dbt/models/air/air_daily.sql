{{ sliced_by('int_air_months', ['station_id', 'month']) }}

{% set enough = var('air_hours_for_a_day') %}

with days as (
    select
        station_id,
        month,
        indicator,
        day,
        count(*) as hours,
        {{ exact_sum('value') }} as value_sum,
        min(value) as minimum,
        max(value) as maximum,
        atan2d(
            sum(sind(value)) filter (where {{ is_direction('indicator') }}),
            sum(cosd(value)) filter (where {{ is_direction('indicator') }})
        ) as direction
    from {{ ref('air_readings') }}
    group by station_id, month, indicator, day
),

limits as (
    select
        indicator,
        min(limit_value) filter (where standard = 'EU') as eu_limit,
        min(limit_value) filter (where standard = 'EU 2030') as eu_2030_limit,
        min(limit_value) filter (where standard = 'WHO 2021') as who_limit
    from {{ ref('air_limits') }}
    where period in ('day', '8 hours')
    group by indicator
)

select
    station_id,
    station,
    indicator,
    day,
    month,
    {{ month_labels('month') }},
    {{ weekday_of('day') }} as weekday,
    {{ weekday_name(weekday_of('day')) }} as weekday_name,
    case when hours >= {{ enough }} then
        coalesce(mod(round(direction::numeric, 9) + 360, 360), value_sum / hours)::double precision
    end as mean,
    hours,
    case when direction is null then value_sum end as value_sum,
    hours / {{ hours_in('day', '1 day') }} as coverage,
    minimum,
    maximum,
    case when indicator = 'O3' then (
        select max(mean_8h)
        from {{ ref('air_ozone_8h') }} as ozone
        where (ozone.station_id, ozone.month, ozone.day) = (days.station_id, days.month, days.day)
        having count(*) >= {{ enough }}
    ) end as max_8h_mean,
    eu_limit,
    eu_2030_limit,
    who_limit
from days
join {{ ref('air_stations') }} using (station_id)
left join limits using (indicator)
