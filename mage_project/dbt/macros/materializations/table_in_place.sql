{% materialization table_in_place, adapter='postgres' %}
    {{ return(build_whole_table(sql)) }}
{% endmaterialization %}


{% materialization seed, adapter='postgres' %}
    {% set rows = load_agate_table() %}
    {% set values %}
        select
        {% for name in rows.column_names %}
            (fields ->> {{ loop.index0 }})::{{
                config.get('column_types', {}).get(name) or adapter.convert_type(rows, loop.index0)
            }} as {{ adapter.quote(name) }}{{ ',' if not loop.last }}
        {% endfor %}
        from unnest(array[
        {% for row in rows %}
            jsonb_build_array({{ text_literals(row) }}){{ ',' if not loop.last }}
        {% endfor %}
        ]::jsonb[]) as fields
    {% endset %}
    {% do store_result('agate_table', response='OK', agate_table=rows) %}
    {{ return(build_whole_table(values)) }}
{% endmaterialization %}


{% macro build_whole_table(query) %}
    {% set build = begin_build(query) %}
    {% call statement('main') %}
        create temporary table fresh on commit drop as {{ query }}
        ;
        {{ take_shape_of_fresh('table') }};
        {{ replace_rows('true') }};
    {% endcall %}
    {{ return(end_build(build)) }}
{% endmacro %}
