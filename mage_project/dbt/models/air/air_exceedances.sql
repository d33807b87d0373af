{{ sliced_by('int_air_months', ['station_id', 'year']) }}

{% set enough = var('air_coverage_for_a_year') %}

with years as (
    select
        station_id,
        station,
        year,
        make_date(year, 1, 1) as year_start,
        indicator,
        (sum(value_sum) / sum(hours))::double precision as annual_mean,
        sum(hours) as hours,
        array_agg(mean) filter (where mean is not null) as daily_means,
        array_agg(max_8h_mean) filter (where max_8h_mean is not null) as daily_8h_means
    from {{ ref('air_daily') }}
    group by station_id, station, year, indicator
),

-- The values that a limit applies to: hours, days, or the year's one mean.
compared as (
    select
        years.*,
        standard,
        period,
        limit_value,
        allowed,
        case period
            when 'hour' then array(
                select value from {{ ref('air_readings') }} as readings
                where (readings.station_id, readings.indicator) = (years.station_id, years.indicator)
                    and month between year_start and make_date(year, 12, 1)
            )
            when '8 hours' then daily_8h_means
            when 'day' then daily_means
            when 'year' then array[annual_mean]
        end as judged
    from years
    join {{ ref('air_limits') }} using (indicator)
),

counted as (
    select
        *,
        (select count(*) from unnest(judged) as value where value > limit_value) as times_over,
        case
            when period in ('hour', 'year') then hours / {{ hours_in('year_start', '1 year') }}
            else {{ ratio('coalesce(cardinality(judged), 0)', 'make_date(year + 1, 1, 1) - year_start') }}
        end as coverage
    from compared
),

-- Days over a limit count however few were measured; the mean of part of a year proves nothing.
known as (
    select *, case when period <> 'year' or coverage >= {{ enough }} then times_over end as exceedances
    from counted
)

select
    station_id,
    station,
    year,
    year_start,
    indicator,
    standard,
    period,
    limit_value,
    allowed,
    exceedances,
    annual_mean,
    coverage,
    case
        when exceedances > allowed then 'exceeded'
        when coverage >= {{ enough }} then 'compliant'
        else 'insufficient data'
    end as verdict
from known
