{# The cells of a rose, from rows that have the wind's speed_ms and degrees. #}

{# 0 for north to 7 for north-west; NULL if calm or unknown. #}
{% macro wind_sector() -%}
    case when speed_ms >= {{ var('air_calm_ms') }} and degrees between 0 and 360 then
        floor(degrees / 45 + 0.5)::integer % 8
    end
{%- endmacro %}


{# 0 for the slowest band; NULL if calm. #}
{% macro wind_band() -%}
    case when speed_ms >= {{ var('air_calm_ms') }} then
        least(floor(speed_ms / {{ var('air_wind_band_ms') }}), {{ var('air_wind_bands') - 1 }})::integer
    end
{%- endmacro %}


{# Names the columns sector and band. #}
{% macro wind_labels() -%}
    {%- set calm, width = var('air_calm_ms'), var('air_wind_band_ms') -%}
    {%- set speed_from = 'greatest(band * ' ~ width ~ ', ' ~ calm ~ ')::double precision' -%}
    coalesce(
        (array['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'])[sector + 1],
        case when band is null then 'Calm' else 'Unknown' end
    ) as direction,
    45 * sector as direction_deg,
    case
        when band is null then 'under {{ calm }}'
        when band = {{ var('air_wind_bands') - 1 }} then {{ speed_from }} || ' or more'
        else {{ speed_from }} || ' to ' || ((band + 1) * {{ width }})::double precision
    end as speed_band,
    case when band is null then 0 else {{ speed_from }} end as speed_from_ms
{%- endmacro %}
