{# dbt's own view, table and seed drop the old relation with all that depends on it, users' views
   included, and wait for every reader to do so. Ours change it in place, in one transaction. #}
{% materialization view_in_place, adapter='postgres' %}
    {% set build = begin_build(sql) %}
    {% call statement('main') %}
        create temporary view fresh as {{ sql }}
        ;
        {{ take_shape_of_fresh('view') }};
        drop view pg_temp.fresh;
    {% endcall %}
    {{ return(end_build(build)) }}
{% endmaterialization %}
