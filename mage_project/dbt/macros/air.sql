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


{# The mean of rows that have value_sum and hours; NULL if too few of the possible hours are there. #}
{% macro mean_if_captured(possible_hours) -%}
    case when sum(hours) >= {{ var('air_coverage_for_a_mean') }} * {{ possible_hours }} then
        (sum(value_sum) / nullif(sum(hours), 0))::double precision
    end
{%- endmacro %}


{# The unit of a group of rows; NULL if one that has values is in an unknown unit. #}
{% macro common_unit(has_values='true') -%}
    case when bool_and(unit is not null) filter (where {{ has_values }}) then min(unit) end
{%- endmacro %}


{# Narrows a table to the months that a build has to read. A slice's own condition does not reach
   both sides of a join. #}
{% macro in_changed_months() -%}
    (station_id, month) in (
        select station_id, month from {{ ref('int_air_source_months') }}
        where {{ from_changed_sources() }}
    )
{%- endmacro %}
