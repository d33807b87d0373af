{{ config(tags=['pneuma', 'places']) }}

select
    recording,
    place || ', ' || direction as road,
    track_id,
    vehicle_type,
    floor(time_s)::integer as second,
    position_m,
    speed_kmh
from {{ ref('pneuma_road_positions') }}
