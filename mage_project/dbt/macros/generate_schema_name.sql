{# The name decides, so that a new dataset's folder needs no entry in dbt_project.yml. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or ('staging' if node.name.startswith(('stg_', 'int_')) else 'marts') }}
{%- endmacro %}
