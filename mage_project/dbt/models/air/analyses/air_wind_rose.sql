{{ sliced_by('int_air_months', ['station_id', 'month']) }}

with hours as (
    select
        station_id,
        month,
        max(value) filter (where indicator = 'WS10') as speed_ms,
        max(value) filter (where indicator = 'WD10') as degrees
    from {{ ref('air_readings') }}
    where indicator in ('WS10', 'WD10')
    group by station_id, month, measured_at
),

cells as (
    select
        station_id,
        month,
        {{ wind_sector() }} as sector,
        {{ wind_band() }} as band,
        count(*) as hours,
        {{ exact_sum('speed_ms') }} as speed_sum
    from hours
    where speed_ms is not null
    group by 1, 2, 3, 4
)

select station_id, station, month, {{ wind_labels() }}, hours, speed_sum
from cells
join {{ ref('air_stations') }} using (station_id)
