{{ sliced_by_source('pneuma') }}

{% set band = var('pneuma_speed_band_kmh') %}

select
    source_id,
    recording,
    vehicle_type,
    -- Rounded first, so that a steady 30 km/h is not taken for 29.999999.
    (floor(round(speed_kmh * 1e6) / 1e6 / {{ band }}) * {{ band }}) as speed_band_kmh,
    sum(seconds) as vehicle_seconds,
    sum(metres) as vehicle_metres
from {{ ref('int_pneuma_travel') }}
where {{ from_changed_sources() }} and not is_parked
group by source_id, recording, vehicle_type, speed_band_kmh
