select place_id, place, kind, source_id, lat, lon, length_m, geometry
from {{ ref('int_place_outlines') }}
