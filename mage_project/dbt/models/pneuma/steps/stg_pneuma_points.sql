select source_id, track_id, time_s, lat, lon, speed_kmh / 3.6 as speed_ms, speed_kmh, _part
from {{ source('raw', 'pneuma_points') }}
where abs(time_s) < 1e7 and abs(speed_kmh) < 1e7 and abs(lat) <= 90 and abs(lon) <= 180
