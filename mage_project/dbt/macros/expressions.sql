{% macro month_of(moment) -%}
    date_trunc('month', {{ moment }}::timestamp)::date
{%- endmacro %}


{% macro weekday_of(day) -%}
    date_part('isodow', {{ day }})::integer
{%- endmacro %}


{% macro weekday_name(weekday) -%}
    (array['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'])[{{ weekday }}]
{%- endmacro %}


{% macro month_labels(month) -%}
    date_part('year', {{ month }})::integer as year,
    date_part('month', {{ month }})::integer as month_number,
    to_char({{ month }}, 'Mon') as month_name
{%- endmacro %}


{% macro ratio(numerator, denominator) -%}
    ({{ numerator }})::double precision / nullif({{ denominator }}, 0)
{%- endmacro %}


{# NULL for NaN, infinity and whatever else would overflow a sum. #}
{% macro finite(number) -%}
    case when abs({{ number }}) < 1e12 then {{ number }} end
{%- endmacro %}
