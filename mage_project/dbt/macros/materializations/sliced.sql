{# A table that is kept up slice by slice. A slice is the rows with one value of a key, such as one
   service's month, and is computed anew when the set of sources that feed it has changed. #}
{% materialization sliced, adapter='postgres' %}
    {% set build = begin_build(sql) %}
    {% set batches = stale_slices(everything=build.is_outdated) %}

    {% call statement('main') %}
        create temporary table fresh on commit drop as select * from ({{ sql }}
        ) as model with no data
    {% endcall %}

    {# By way of new tables, because PostgreSQL runs an INSERT's query on one core only. #}
    {% for batch in batches if batch.source_ids %}
        {% call statement('batch') %}
            create temporary table batch_{{ loop.index }} on commit drop
            as {{ query_for(sql, batch) }};
            alter table pg_temp.batch_{{ loop.index }} inherit pg_temp.fresh;
        {% endcall %}
    {% endfor %}

    {% if build.is_outdated or batches %}
        {% set outgoing = 'true' if build.is_outdated
            else batches | map(attribute='slices') | join(' or ') %}
        {% call statement('swap') %}
            {{ take_shape_of_fresh('table', indexed_by=config.get('meta').slice_key) }};
            {{ replace_rows(outgoing) }};
            {{ record_slices(everything=build.is_outdated) }};
        {% endcall %}
    {% endif %}
    {{ return(end_build(build)) }}
{% endmaterialization %}


{# Ids are spelled out, so that PostgreSQL opens only those sources' parts of a raw table. They
   narrow the work enough: OFFSET 0 keeps the slices' condition from being checked on each row. #}
{% macro query_for(query, batch) %}
    select * from (
        {{ query.replace(from_changed_sources(), 'source_id in (' ~ batch.source_ids ~ ')') }}
        {{ 'offset 0' if from_changed_sources() in query }}
    ) as model
    where {{ batch.slices }}
{% endmacro %}
