{# Trips are summed in whole cents, which is exact and much quicker than in decimals. #}
{% macro cents(amount) -%}
    case when abs({{ amount }}) < 1e12 then ({{ amount }} * 100)::bigint end
{%- endmacro %}


{% macro dollars(cents) -%}
    ({{ cents }} * 0.01)
{%- endmacro %}


{# The sum of the columns that have a value; NULL if none has. #}
{% macro sum_of_known(columns) -%}
    case when coalesce({{ columns | join(', ') }}) is not null then
        coalesce({{ columns | join(', 0) + coalesce(') }}, 0)
    end
{%- endmacro %}


{# Sums int_taxi_tallies into the parts that a passenger pays. #}
{% macro revenue_parts() -%}
    {{ dollars('sum(fare_cents)') }} as fares,
    {{ dollars('sum(tip_cents)') }} as tips,
    {{ dollars('sum(tolls_cents)') }} as tolls,
    {{ dollars('sum(surcharge_cents)') }} as surcharges
{%- endmacro %}


{# Counts trips of int_taxi_tallies, but for those with zero passengers. #}
{% macro counted(trips='trips', where='true') -%}
    coalesce(sum({{ trips }}) filter (where is_counted and ({{ where }})), 0)::bigint
{%- endmacro %}


{# Seconds between two readings of New York's wall clock; NULL if either is in the hour that
   autumn repeats or spring skips. Time zones are slow, so they are consulted only near the
   small hours of a Sunday, which is when the clocks change. #}
{% macro new_york_seconds(start, end) -%}
    case
        when {{ start }}::date = {{ end }}::date and {{ start }}::time >= '03:00'
            then date_part('epoch', {{ end }} - {{ start }})
        when date_part('dow', {{ start }}) <> 0 and date_part('dow', {{ end }}) <> 0
            and {{ end }} - {{ start }} < interval '1 day'
            then date_part('epoch', {{ end }} - {{ start }})
        when {{ is_one_instant(start) }} and {{ is_one_instant(end) }}
            then date_part('epoch', {{ in_new_york(end) }} - {{ in_new_york(start) }})
    end
{%- endmacro %}


{% macro in_new_york(clock) -%}
    (({{ clock }}) at time zone 'America/New_York')
{%- endmacro %}


{# PostgreSQL reads a repeated or a skipped time as standard time, which puts it two hours after
   the hour before it, or level with the hour after it. #}
{% macro is_one_instant(clock) -%}
    {{ in_new_york(clock) }} - {{ in_new_york(clock ~ " - interval '1 hour'") }} < interval '2 hours'
    and {{ in_new_york(clock) }} < {{ in_new_york(clock ~ " + interval '1 hour'") }}
{%- endmacro %}


{# Names are joined in views, after the counting, so that zones can be loaded at any time. #}
{% macro zone_names(side) -%}
    {{ side }}_zone_id,
    coalesce({{ side }}.zone, 'Zone ' || {{ side }}_zone_id, 'Unknown') as {{ side }}_zone,
    coalesce({{ side }}.borough, 'Unknown') as {{ side }}_borough
{%- endmacro %}


{% macro join_zone(side) -%}
    left join {{ ref('taxi_zones') }} as {{ side }} on {{ side }}.zone_id = {{ side }}_zone_id
{%- endmacro %}


{% macro join_code(field, code) -%}
    left join {{ ref('taxi_codes') }} as {{ field }}
        on {{ field }}.field = '{{ field }}' and {{ field }}.code = {{ code }}
{%- endmacro %}


{% macro decoded(field, code) -%}
    coalesce({{ field }}.meaning, 'Code ' || {{ code }}, 'Unknown')
{%- endmacro %}
