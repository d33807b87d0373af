{{ sliced_by('int_air_months', ['station_id', 'year']) }}

{% set enough = var('air_coverage_for_a_year') %}

with years as (
    select *, make_date(year, 1, 1) as year_start, make_date(year + 1, 1, 1) as next_year_start
    from {{ ref('air_yearly') }}
),

counted as (
    select
        years.*,
        standard,
        period,
        limit_value,
        case period
            when 'year' then (mean > limit_value)::integer
            when 'peak season' then (peak_season_mean > limit_value)::integer
            when 'hour' then case when maximum <= limit_value then 0 else (
                select count(*) from {{ ref('air_readings') }} as readings
                where (readings.station_id, readings.indicator) = (years.station_id, years.indicator)
                    and month >= year_start and month < next_year_start and value > limit_value
            ) end
            else days_over
        end as times_over,
        case
            when period in ('hour', 'year') then coverage
            else {{ ratio('judged_days', 'next_year_start - year_start') }}
        end as judged_share
    from years
    join {{ ref('air_limits') }} using (indicator)
    cross join lateral (
        select count(value) as judged_days, count(*) filter (where value > limit_value) as days_over
        from (
            select case period when 'day' then days.mean else days.max_8h_mean end as value
            from {{ ref('int_air_days') }} as days
            where period not in ('hour', 'year')
                and (days.station_id, days.indicator) = (years.station_id, years.indicator)
                and month >= year_start and month < next_year_start
        ) as daily_values
    ) as daily
)

select
    station_id,
    year,
    indicator,
    standard,
    period,
    judged_share as coverage,
    -- Hours and days over a limit count however few were measured, and so does a season that is
    -- over it. The mean of part of a year proves nothing.
    case
        when unit is null then null
        when judged_share >= {{ enough }} or period not in ('year', 'peak season') then times_over
        when period = 'peak season' then nullif(times_over, 0)
    end as exceedances
from counted
