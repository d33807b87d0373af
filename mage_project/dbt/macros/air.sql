{% macro in_tallinn(instant) -%}
    (({{ instant }}) at time zone 'Europe/Tallinn')
{%- endmacro %}


{# Counted on the clock, so that the days of its changes have 23 and 25. #}
{% macro hours_in(first_day, length) -%}
    (date_part('epoch',
        {{ in_tallinn(first_day ~ " + interval '" ~ length ~ "'") }}
        - {{ in_tallinn(first_day ~ '::timestamp') }}
    ) / 3600)
{%- endmacro %}


{# 350° and 10° average to north, not south, so directions have no ordinary mean. #}
{% macro is_direction(indicator) -%}
    {{ indicator }} like 'WD%'
{%- endmacro %}


{# Summed as decimals: a mean that is exactly at a limit must not drift over it. #}
{% macro exact_sum(value) -%}
    sum({{ value }}::numeric)
{%- endmacro %}
