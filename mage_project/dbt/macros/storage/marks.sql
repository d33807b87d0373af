{# Tells our relations from anyone else's. storage/postgres/marks.py says why it is a trigger. #}

{% macro mark_as_ours(kind) %}
    {% if kind == 'table' %}alter table {{ this }} replica identity full;{% endif %}
    if not {{ is_ours("'" ~ this_name() ~ "'::regclass") }} then
        create trigger made_by_wayhouse before update on {{ this }} for each statement when (false)
        execute function suppress_redundant_updates_trigger();
    end if;
{% endmacro %}


{% macro is_ours(relation_id) -%}
    exists (select from pg_trigger where tgrelid = {{ relation_id }} and tgname = 'made_by_wayhouse')
{%- endmacro %}
