{# staging.built_slices has each slice of each table, as the SQL condition that selects it, with a
   checksum of the sources that it was computed from. #}

{# Returns the slices to compute or remove, in batches of about a million raw rows. Slices that
   have the same sources stay together, so that those are read once. #}
{% macro stale_slices(everything) %}
    {% set meta = config.get('meta') %}
    {% call statement('stale', fetch_result=true) %}
        create temporary table stale on commit drop as
        with feeds as (
            select distinct
                source_id,
                '(' || concat_ws(' and '
                {%- for column in meta.slice_key %},
                    '{{ column }} ' || coalesce(
                        '= ' || quote_literal(to_jsonb({{ column }}) #>> '{}'), 'is null'
                    )
                {%- endfor %}
                ) || ')' as slice
            from {{ ref(meta.slices) if 'slices' in meta else 'meta.sources where ' ~ meta.sources }}
        ),

        wanted as (
            select
                slice,
                array_agg(source_id order by source_id) as source_ids,
                md5(string_agg(source_id || ' ' || extract(epoch from loaded_at), ',' order by source_id))
                    as version,
                sum((select sum(value::bigint) from jsonb_each_text(row_counts))) as raw_rows
            from feeds
            join meta.sources using (source_id)
            group by slice
        ),

        built as (
            select slice, version from staging.built_slices
            where model = '{{ model.name }}' and not {{ everything }}
        )

        select slice, source_ids, wanted.version, raw_rows
        from wanted
        full join built using (slice)
        where wanted.version is distinct from built.version;

        with batched as (
            select
                source_ids,
                floor((sum(weight) over (order by first_slice) - weight) / 1e6) as batch
            from (
                select source_ids, min(slice) as first_slice, greatest(max(raw_rows), 2e4) as weight
                from pg_temp.stale where version is not null group by source_ids
            ) as sets
        )

        select
            string_agg(distinct slice, ';') as slices,
            string_agg(distinct source_id::text, ', ') as source_ids
        from pg_temp.stale
        left join batched using (source_ids)
        left join unnest(source_ids) as source_id on true
        group by batch
    {% endcall %}
    {% set batches = [] %}
    {% for slices, source_ids in load_result('stale').data %}
        {% do batches.append({'slices': any_of(slices), 'source_ids': source_ids}) %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{# Slices that differ only in their last value share an IN list: a chain of ORs is checked link by
   link on each row. #}
{% macro any_of(slices) %}
    {% set conditions, values_by_head = [], {} %}
    {% for slice in slices.split(';') %}
        {% if slice.endswith("')") %}
            {% set head, _, value = slice[:-1].rpartition(' = ') %}
            {% do values_by_head.setdefault(head, []).append(value) %}
        {% else %}
            {% do conditions.append(slice) %}
        {% endif %}
    {% endfor %}
    {% for head, values in values_by_head.items() %}
        {% do conditions.append(head ~ ' in (' ~ values | join(', ') ~ '))') %}
    {% endfor %}
    {{ return(conditions | join(' or ')) }}
{% endmacro %}


{% macro record_slices(everything) %}
    delete from staging.built_slices
    where model = '{{ model.name }}' and ({{ everything }} or slice in (select slice from pg_temp.stale));
    insert into staging.built_slices
    select '{{ model.name }}', slice, version, false from pg_temp.stale where version is not null
{% endmacro %}


{# What a data test reads. After a load that is only the slices which have not passed yet. #}
{% macro get_where_subquery(relation) %}
    {% set conditions = [config.get('where') or 'true'] %}
    {% if execute and env_var('WAYHOUSE_TESTS', 'all') == 'new' %}
        {% set untested %}
            select
                case when bool_or(is_tested) then
                    coalesce(string_agg(slice, ';') filter (where not is_tested), '(false)')
                end
            from staging.built_slices where model = '{{ relation.identifier }}'
        {% endset %}
        {% do conditions.append(any_of(run_query(untested)[0][0] or '(true)')) %}
    {% endif %}
    {{ return('(select * from ' ~ relation ~ ' where (' ~ conditions | join(') and (') ~ ')) as tested') }}
{% endmacro %}


{% macro mark_slices_tested(results) %}
    {% set failures = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
    {% if execute and flags.WHICH == 'build' and not failures %}
        update staging.built_slices set is_tested = true
        where not is_tested
            and model = any(array[{{ text_literals(results | map(attribute='node.name')) }}]::text[])
    {% endif %}
{% endmacro %}
