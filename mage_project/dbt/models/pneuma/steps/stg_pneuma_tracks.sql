select distinct on (source_id, track_id)
    source_id,
    name as recording,
    track_id,
    coalesce(vehicle_type, 'Unknown') as vehicle_type,
    distance_m as published_distance_m
from {{ source('raw', 'pneuma_tracks') }} as tracks
join {{ source('meta', 'sources') }} using (source_id)
order by source_id, track_id, tracks.vehicle_type, distance_m
