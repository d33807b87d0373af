{{ config(tags=['pneuma']) }}

-- From the stored seconds, because pneuma_points smooths a whole recording to show one vehicle.
select
    recording,
    track_id,
    vehicle_type,
    second,
    (center(extent))[1] as lat,
    (center(extent))[0] as lon,
    seconds,
    metres
from {{ ref('int_pneuma_seconds') }}
join {{ ref('pneuma_tracks') }} using (source_id, track_id)
