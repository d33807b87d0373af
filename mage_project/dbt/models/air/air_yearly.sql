{{ sliced_by('int_air_months', ['station_id', 'year']) }}

{% set percents = [50, 95, 98, 99] %}
{% set possible_hours = hours_in('make_date(year, 1, 1)', '1 year') %}

with days as (
    select *, date_part('year', month)::integer as year
    from {{ ref('int_air_days') }}
    where {{ in_changed_months() }} and not {{ is_direction('indicator') }}
),

years as (
    select
        station_id,
        indicator,
        year,
        {{ common_unit() }} as unit,
        sum(hours)::bigint as hours,
        sum(converted_hours)::bigint as converted_hours,
        sum(hours) / {{ possible_hours }} as coverage,
        sum(value_sum) as value_sum,
        {{ mean_if_captured(possible_hours) }} as mean,
        min(minimum) as minimum,
        max(maximum) as maximum,
        count(mean) as days,
        max(mean) as max_daily_mean,
        percentile_cont(0.99) within group (order by mean) as daily_p99,
        max(max_8h_mean) as max_8h_mean
    from days
    group by station_id, indicator, year
),

hourly as (
    select
        station_id,
        indicator,
        date_part('year', month)::integer as year,
        percentile_cont(array[{% for p in percents %}{{ p / 100 }}{{ ', ' if not loop.last }}{% endfor %}])
            within group (order by value) as percentiles
    from {{ ref('air_readings') }}
    where {{ in_changed_months() }} and not {{ is_direction('indicator') }}
    group by 1, 2, 3
),

-- A year has seven runs of six months, from January to June up to July to December.
seasons as (
    select station_id, indicator, year, {{ exact_sum('max_8h_mean') }} / count(*) as mean
    from days, generate_series(1, 7) as first_month, make_date(year, first_month, 1) as first_day
    where indicator = 'O3'
        and max_8h_mean is not null
        and date_part('month', month) between first_month and first_month + 5
    group by station_id, indicator, year, first_day
    having count(*)
        >= {{ var('air_coverage_for_a_mean') }} * ((first_day + interval '6 months')::date - first_day)
),

peak_seasons as (
    select station_id, indicator, year, max(mean)::double precision as peak_season_mean
    from seasons
    group by station_id, indicator, year
)

select
    station_id,
    station,
    indicator,
    year,
    unit,
    hours,
    converted_hours,
    coverage,
    value_sum,
    mean,
    minimum,
    {%- for percent in percents %}
    case when mean is not null then percentiles[{{ loop.index }}] end as p{{ percent }},
    {%- endfor %}
    maximum,
    days,
    case when mean is not null then daily_p99 end as daily_p99,
    max_daily_mean,
    max_8h_mean,
    peak_season_mean
from years
join hourly using (station_id, indicator, year)
left join peak_seasons using (station_id, indicator, year)
join {{ ref('air_stations') }} using (station_id)
