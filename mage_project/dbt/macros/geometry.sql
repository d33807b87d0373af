{# Metres on the WGS 84 ellipsoid, with nothing but PostgreSQL's own functions. #}

{% macro metres_per_lat(lat) -%}
    (111132.954 - 559.822 * cos(radians(2 * {{ lat }})) + 1.175 * cos(radians(4 * {{ lat }})))
{%- endmacro %}


{% macro metres_per_lon(lat) -%}
    (111412.84 * cos(radians({{ lat }})) - 93.5 * cos(radians(3 * {{ lat }})))
{%- endmacro %}


{# A subquery for a lateral join, with x_m and y_m in a northern UTM zone. The series is that of
   Snyder's "Map Projections: A Working Manual", and is good to a millimetre inside the zone. #}
{% macro utm(lat, lon, zone) -%}
    {%- set radius, e2, scale = 6378137, 0.00669437999014, 0.9996 -%}
    {%- set second_e2 = e2 / (1 - e2) -%}
    (
        select
            500000 + {{ scale }} * n * a * (
                1 + a * a * ((1 - t + c) / 6
                + a * a * (5 - 18 * t + t * t + 72 * c - {{ 58 * second_e2 }}) / 120)
            ) as x_m,
            {{ scale }} * (meridian_m + n * tangent * a * a * (
                0.5 + a * a * ((5 - t + 9 * c + 4 * c * c) / 24
                + a * a * (61 - 58 * t + t * t + 600 * c - {{ 330 * second_e2 }}) / 720)
            )) as y_m
        from (
            select
                {{ radius }} / sqrt(1 - {{ e2 }} * sin(phi) * sin(phi)) as n,
                tan(phi) as tangent,
                tan(phi) * tan(phi) as t,
                {{ second_e2 }} * cos(phi) * cos(phi) as c,
                radians({{ lon }} - {{ 6 * zone - 183 }}) * cos(phi) as a,
                6367449.1458 * phi - 16038.5087 * sin(2 * phi) + 16.8326 * sin(4 * phi)
                    - 0.022 * sin(6 * phi) as meridian_m
            from (select radians({{ lat }}) as phi) as angle
            offset 0  -- or each term would be computed anew wherever it is used
        ) as terms
    )
{%- endmacro %}


{# The polygons of a GeoJSON Polygon or MultiPolygon, or the lines of the two kinds of line. #}
{% macro parts_of(geometry) -%}
    jsonb_array_elements(case
        when {{ geometry }} ->> 'type' like 'Multi%' then {{ geometry }} -> 'coordinates'
        else jsonb_build_array({{ geometry }} -> 'coordinates')
    end)
{%- endmacro %}
