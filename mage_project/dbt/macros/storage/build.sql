{# The beginning and the end of every model's transaction. #}

{% macro create_build_records() %}
    do $$ begin
        if to_regnamespace('staging') is null then create schema staging; end if;
        create table if not exists staging.built_models (
            model text primary key, recipe text not null, descriptions text not null
        );
        create table if not exists staging.built_slices (
            model text, slice text, version text not null, is_tested boolean not null,
            primary key (model, slice)
        );
    end $$
{% endmacro %}


{# A recipe stands for the model's SQL and for that of all it reads, variables and seeds included. #}
{% macro begin_build(query) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% set parents = [] %}
    {% for parent in model.get('refs', []) %}{% do parents.append(parent.name) %}{% endfor %}
    {% call statement('known', fetch_result=true) %}
        set local statement_timeout = 0;
        set local idle_in_transaction_session_timeout = 0;
        set local jit = off;
        set local work_mem = '64MB';
        set local default_statistics_target = 10;
        {# Ends the query of a killed build. Not every server has the setting. #}
        do $$ begin
            set local client_connection_check_interval = '1s';
        exception when others then null;
        end $$;
        select
            (select string_agg(recipe, '' order by model) from staging.built_models
             where model = any(array[{{ text_literals(parents) }}]::text[])),
            recipe,
            descriptions,
            relation.id is not null and not {{ is_ours('relation.id') }}
        from (select to_regclass('{{ this_name() }}')::oid) as relation (id)
        left join staging.built_models on model = '{{ model.name }}' and relation.id is not null
    {% endcall %}
    {{ run_hooks(pre_hooks) }}
    {% set parents_recipes, built_recipe, built_descriptions, is_foreign = load_result('known').data[0] %}
    {% if is_foreign %}
        {% do exceptions.raise_compiler_error(
            this.schema ~ '.' ~ this.identifier ~ ' exists and was not made by Wayhouse; rename or drop it'
        ) %}
    {% endif %}
    {% set recipe = local_md5(query ~ config.get('meta') ~ parents_recipes ~ stock_parents()) %}
    {% set is_outdated = recipe != built_recipe or should_full_refresh() %}
    {{ return({
        'recipe': recipe,
        'is_outdated': is_outdated,
        'descriptions': none if is_outdated else built_descriptions,
    }) }}
{% endmacro %}


{# The checksums of the parents that dbt's own materializations build, which record no recipe. #}
{% macro stock_parents() %}
    {% set checksums = [] %}
    {% for id in model.depends_on.nodes if id in graph.nodes %}
        {% if graph.nodes[id].config.materialized in ('view', 'table', 'incremental') %}
            {% do checksums.append(graph.nodes[id].checksum.checksum) %}
        {% endif %}
    {% endfor %}
    {{ return(checksums | join) }}
{% endmacro %}


{% macro end_build(build) %}
    {% set comments = comment_statements() %}
    {% set descriptions = local_md5(comments) %}
    {% if descriptions != build.descriptions %}
        {% call statement('record') %}
            {{ comments }};
            insert into staging.built_models
            values ('{{ model.name }}', '{{ build.recipe }}', '{{ descriptions }}')
            on conflict (model) do update
            set recipe = excluded.recipe, descriptions = excluded.descriptions
        {% endcall %}
    {% endif %}
    {% do apply_grants(this, config.get('grants'), should_revoke=false) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% set message = 'rebuilt' if build.is_outdated else 'kept up' %}
    {% do store_raw_result('main', message=message, code='OK', rows_affected=none) %}
    {{ return({'relations': []}) }}
{% endmacro %}


{# DELETE rather than TRUNCATE: readers keep the old rows until the commit, and nobody waits. #}
{% macro replace_rows(outgoing) %}
    delete from {{ this }} where {{ outgoing }};
    do $$ begin
        execute (
            select format(
                'insert into {{ this_name() }} (%s) table pg_temp.fresh',
                string_agg(quote_ident(attname), ', ' order by attnum)
            )
            from pg_attribute where attrelid = 'pg_temp.fresh'::regclass and attnum > 0
        );
    end $$;
    analyze (skip_locked) {{ this }}
{% endmacro %}


{# The descriptions become comments, which SQL tools show. #}
{% macro comment_statements() %}
    comment on {{ 'view' if config.get('materialized') == 'view_in_place' else 'table' }} {{ this }}
    is {{ text_literals([model.description]) }};
    do $comments$ declare described record; begin
        for described in
            select key, value
            from jsonb_each_text(jsonb_object(
                array[{{ text_literals(model.columns) }}]::text[],
                array[{{ text_literals(model.columns.values() | map(attribute='description')) }}]::text[]
            ))
            join pg_attribute on attrelid = '{{ this_name() }}'::regclass and attname = key
        loop
            execute format('comment on column {{ this_name() }}.%I is %L', described.key, described.value);
        end loop;
    end $comments$
{% endmacro %}


{% macro this_name() %}
    {{ return(this.include(database=false).render()) }}
{% endmacro %}


{% macro text_literals(values) %}
    {% set literals = [] %}
    {% for value in values %}
        {% do literals.append('null' if value is none else "'" ~ (value | replace("'", "''")) ~ "'") %}
    {% endfor %}
    {{ return(literals | join(', ')) }}
{% endmacro %}
