{{ sliced_by('int_air_months', ['station_id', 'month']) }}

with months as (
    select distinct
        station_id,
        month,
        (month - interval '1 month')::date as month_before
    from {{ ref('int_air_source_months') }}
    where {{ from_changed_sources() }}
),

-- Each reading belongs to eight windows, so an hour with no reading of its own has a mean too.
members as (
    select
        months.station_id,
        months.month,
        measured_at + hours_later * interval '1 hour' as measured_at,
        value
    from months
    join {{ ref('air_readings') }} as readings
        on readings.station_id = months.station_id and readings.month in (months.month, month_before)
    cross join generate_series(0, 7) as hours_later
    where indicator = 'O3'
)

select
    station_id,
    month,
    {{ in_tallinn('measured_at') }}::date as day,
    measured_at,
    ({{ exact_sum('value') }} / count(*))::double precision as mean_8h,
    count(*) as hours
from members
where {{ month_of(in_tallinn('measured_at')) }} = month
group by station_id, month, measured_at
having count(*) >= {{ var('air_hours_for_8_hours') }}
