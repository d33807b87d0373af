{% macro speed_kmh(metres, seconds) -%}
    3.6 * {{ ratio(metres, seconds) }}
{%- endmacro %}


{# The centre of the grid cell that a place lies in. Cells are square at Athens' latitude, 38°,
   and the same for every recording. #}
{% macro grid_cell(lat, lon) -%}
    {%- set height = var('pneuma_cell_m') / 111000 -%}
    {%- set width = var('pneuma_cell_m') / 87800 -%}
    (floor({{ lat }} / {{ height }}) + 0.5) * {{ height }} as cell_lat,
    (floor({{ lon }} / {{ width }}) + 0.5) * {{ width }} as cell_lon
{%- endmacro %}
