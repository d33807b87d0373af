{{ sliced_by('int_air_months', ['station_id', 'month']) }}

with hours as (
    select
        station_id,
        month,
        max(value) filter (where indicator = 'WS10') as speed_ms,
        max(value) filter (where indicator = 'WD10' and value between 0 and 360) as degrees
    from {{ ref('air_readings') }}
    where indicator in ('WS10', 'WD10')
    group by station_id, month, measured_at
),

sectors as (
    select
        station_id,
        month,
        speed_ms,
        speed_ms < {{ var('air_calm_ms') }} as is_calm,
        case when speed_ms >= {{ var('air_calm_ms') }} then floor(degrees / 45 + 0.5)::integer % 8 end
            as sector
    from hours
    where speed_ms is not null
)

select
    station_id,
    station,
    month,
    coalesce(
        (array['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'])[sector + 1],
        case when is_calm then 'Calm' else 'Unknown' end
    ) as direction,
    45 * sector as direction_deg,
    count(*) as hours,
    {{ exact_sum('speed_ms') }} as speed_sum,
    ({{ exact_sum('speed_ms') }} / count(*))::double precision as mean_speed_ms
from sectors
join {{ ref('air_stations') }} using (station_id)
group by station_id, station, month, sector, is_calm
