select station_id, month, day, measured_at, mean_8h, hours, converted_hours
from {{ ref('int_air_8h_means') }}
where indicator = 'O3'
