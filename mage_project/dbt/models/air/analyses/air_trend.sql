-- The seasonal Sen slope: a month is compared only with the same month of other years, so neither
-- the seasons nor a missing summer pass for a trend.
with months as (
    select
        *,
        -- Counted on each month's row, so its sum is Kendall's n(n - 1)(2n + 5) / 18 for a season.
        (count(*) over season - 1) * (2 * count(*) over season + 5) / 18.0 as variance,
        dense_rank() over (order by station_id, indicator, unit) as series_id
    from {{ ref('air_monthly') }}
    where mean is not null
    window season as (partition by station_id, indicator, unit, month_number)
),

series as (
    select
        series_id,
        station_id,
        station,
        indicator,
        unit,
        min(month) as first_month,
        max(month) as last_month,
        count(*) as months,
        count(*) filter (where converted_hours > 0) as converted_months,
        1.959964 * sqrt(sum(variance)) as ranks_in_interval
    from months
    group by series_id, station_id, station, indicator, unit
),

pairs as (
    select series_id, (later.mean - earlier.mean) / (later.year - earlier.year) as slope
    from months as earlier
    join months as later using (series_id, month_number)
    where later.year > earlier.year
),

slopes as (
    select
        series_id,
        percentile_cont(0.5) within group (order by slope) as slope,
        array_agg(slope order by slope) as sorted,
        count(*) as pairs
    from pairs
    group by series_id
),

estimated as (
    select
        series.*,
        slope,
        sorted[round((pairs - ranks_in_interval) / 2)] as slope_low,
        sorted[round((pairs + ranks_in_interval) / 2) + 1] as slope_high
    from series
    left join slopes
        on slopes.series_id = series.series_id and months >= {{ var('air_months_for_a_trend') }}
)

select
    station_id,
    station,
    indicator,
    unit,
    first_month,
    last_month,
    months,
    converted_months,
    slope,
    slope_low,
    slope_high,
    case
        when slope_low is null or slope_high is null then 'insufficient data'
        when slope_low > 0 then 'rising'
        when slope_high < 0 then 'falling'
        else 'no clear trend'
    end as trend
from estimated
