{# Trips before July 2016 have coordinates and no zones. A point-in-polygon test would take longer
   than loading the trip, so the zones are cut into strips from west to east, 0.00001° or 1.1 m
   high, which are laid end to end in one sorted list. #}

{% macro zone_at(side) -%}
    {%- set strips = ref('int_taxi_zone_strips') -%}
    {%- set strip = 'floor((' ~ side ~ '_lat - 40) * 100000)' -%}
    {#- Copied by [:], a stored list is unpacked once and not for each trip. #}
    case
        when {{ side }}_zone_id is null and pickup_at < {{ zones_published_from() }}
            and {{ side }}_lat between 40 and 42 and {{ side }}_lon between -75 and -73
            then nullif((select zone_ids[:] from {{ strips }})[width_bucket(
                {{ strip_key(strip, side ~ '_lon') }}, (select starts[:] from {{ strips }})
            )], 0::smallint)
        else {{ side }}_zone_id
    end
{%- endmacro %}


{# Strips are numbered from latitude 40, and end at 42. #}
{% macro first_strip_above(lat) -%}
    ceil((least(greatest({{ lat }}, 40), 42) - 40) * 100000 - 0.5)::integer
{%- endmacro %}


{% macro middle_of(strip) -%}
    (40 + ({{ strip }}::double precision + 0.5) / 100000)
{%- endmacro %}


{# A place in the list, in which each strip has room for every longitude. #}
{% macro strip_key(strip, lon) -%}
    ({{ strip }} * 360 + {{ lon }})
{%- endmacro %}


{% macro zones_published_from() -%}
    '2016-07-01'
{%- endmacro %}


{# Conditions on a row of meta.sources. #}
{% macro has_coordinates() -%}
    dataset = 'taxi' and row_counts ?| array['raw.yellow_trips', 'raw.green_trips']
    and (first_day >= {{ zones_published_from() }}) is not true
{%- endmacro %}


{% macro has_zone_shapes() -%}
    row_counts ? 'raw.taxi_zone_shapes'
{%- endmacro %}
