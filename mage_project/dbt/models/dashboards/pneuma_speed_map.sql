{{ config(tags=['pneuma']) }}

-- Half a cell, in degrees at Athens' latitude.
{% set up = var('pneuma_cell_m') / 2 / 111000 %}
{% set across = var('pneuma_cell_m') / 2 / 87800 %}

select
    recording,
    vehicle_type,
    format(
        '[[%1$s,%3$s],[%2$s,%3$s],[%2$s,%4$s],[%1$s,%4$s]]',
        round((cell_lon - {{ across }})::numeric, 6),
        round((cell_lon + {{ across }})::numeric, 6),
        round((cell_lat - {{ up }})::numeric, 6),
        round((cell_lat + {{ up }})::numeric, 6)
    ) as outline,
    vehicle_seconds,
    vehicle_metres
from {{ ref('pneuma_speed_grid') }}
