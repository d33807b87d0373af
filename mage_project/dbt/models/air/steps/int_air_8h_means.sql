{{ sliced_by('int_air_months', ['station_id', 'month']) }}

with months as (
    select distinct
        station_id,
        month,
        (month - interval '1 month')::date as month_before,
        {{ in_tallinn('month::timestamp') }} as starts_at,
        {{ in_tallinn("month + interval '1 month'") }} as ends_at
    from {{ ref('int_air_source_months') }}
    where {{ from_changed_sources() }}
),

-- Materialized, so that each value becomes a decimal once and not eight times.
readings as materialized (
    select
        months.station_id,
        months.month,
        starts_at,
        ends_at,
        indicator,
        measured_at,
        value::numeric,
        is_converted
    from months
    join {{ ref('air_readings') }} as readings
        on readings.station_id = months.station_id and readings.month in (months.month, month_before)
    where measured_at >= starts_at - interval '7 hours'
        and indicator in (
            select indicator from {{ ref('air_limits') }} where period = '8 hours'
            union
            select 'O3'
        )
),

-- Each reading belongs to eight windows, so an hour with no reading of its own has a mean too.
members as (
    select *, measured_at + hours_later * interval '1 hour' as last_hour
    from readings, generate_series(0, 7) as hours_later
)

select
    station_id,
    month,
    indicator,
    {{ in_tallinn('last_hour') }}::date as day,
    last_hour as measured_at,
    (sum(value) / count(*))::double precision as mean_8h,
    count(*) as hours,
    count(*) filter (where is_converted) as converted_hours
from members
where last_hour >= starts_at and last_hour < ends_at
group by station_id, month, indicator, last_hour
having count(*) >= {{ var('air_hours_for_8_hours') }}
