{% set enough = var('air_coverage_for_a_year') %}

-- Ozone is judged by the mean of this year and the two before it; any other by this year alone.
with averaged as (
    select
        judged.*,
        limit_value,
        allowed,
        count(*) filter (where earlier.coverage >= {{ enough }} and earlier.exceedances is not null)
            as years_averaged,
        avg(earlier.exceedances) filter (where earlier.coverage >= {{ enough }}) as mean_exceedances,
        -- What the mean comes to even if nothing was over the limit in the time that is missing.
        sum(earlier.exceedances) / years as least_exceedances
    from {{ ref('int_air_limit_years') }} as judged
    join {{ ref('air_limits') }} using (standard, indicator, period)
    join {{ ref('int_air_limit_years') }} as earlier using (station_id, standard, indicator, period)
    where earlier.year between judged.year - years + 1 and judged.year
    group by
        judged.station_id, judged.year, judged.indicator, judged.standard, judged.period,
        judged.coverage, judged.exceedances, limit_value, allowed, years
)

select
    station_id,
    station,
    year,
    make_date(year, 1, 1) as year_start,
    indicator,
    standard,
    period,
    limit_value,
    allowed,
    exceedances,
    mean as annual_mean,
    averaged.coverage,
    case
        when unit is null then 'unknown unit'
        when least_exceedances > allowed then 'exceeded'
        when averaged.coverage < {{ enough }} or exceedances is null then 'insufficient data'
        when mean_exceedances > allowed then 'exceeded'
        else 'compliant'
    end as verdict,
    mean_exceedances::double precision,
    years_averaged,
    peak_season_mean,
    unit,
    converted_hours
from averaged
join {{ ref('air_yearly') }} using (station_id, indicator, year)
