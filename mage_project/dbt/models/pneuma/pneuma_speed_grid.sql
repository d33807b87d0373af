{{ sliced_by_source('pneuma') }}

select
    source_id,
    recording,
    vehicle_type,
    {{ grid_cell('lat', 'lon') }},
    count(distinct track_id) as vehicles,
    sum(seconds) as vehicle_seconds,
    sum(metres) as vehicle_metres,
    {{ speed_kmh('sum(metres)', 'sum(seconds)') }} as speed_kmh
from {{ ref('int_pneuma_travel') }}
where {{ from_changed_sources() }} and not is_parked
group by source_id, recording, vehicle_type, cell_lat, cell_lon
