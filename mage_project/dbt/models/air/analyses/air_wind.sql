select
    station_id,
    station,
    month,
    direction,
    direction_deg,
    sum(hours)::bigint as hours,
    sum(speed_sum) as speed_sum,
    (sum(speed_sum) / sum(hours))::double precision as mean_speed_ms
from {{ ref('air_wind_rose') }}
group by station_id, station, month, direction, direction_deg
