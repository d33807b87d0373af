{# Gives the model's relation the columns of pg_temp.fresh and, if it is a view, its query.

   Only a changed definition needs the relation to itself. A waiting lock holds up every later
   query, so the wait is short and is tried again, for a minute. #}
{% macro take_shape_of_fresh(kind, indexed_by=none) %}
    {% set create %}
        {% if kind == 'view' %}
            execute $query$ create or replace view {{ this }} as {{ sql }} $query$;
        {% else %}
            create table {{ this }} (like pg_temp.fresh);
            {% if indexed_by %}create index on {{ this }} ({{ indexed_by | join(', ') }});{% endif %}
        {% endif %}
        {{ mark_as_ours(kind) }}
    {% endset %}
    do $shape$
    declare
        fresh oid := 'pg_temp.fresh'::regclass;
        target oid := to_regclass('{{ this_name() }}');
        old_kind text := (
            select case relkind when 'v' then 'view' else 'table' end from pg_class where oid = target
        );
        old_columns text[] := {{ columns_of('target') }};
        new_columns text[] := {{ columns_of('fresh') }};
        only_grows boolean := old_kind = '{{ kind }}' and
            {{ 'old_columns = new_columns[:cardinality(old_columns)]' if kind == 'view'
                else 'old_columns <@ new_columns' }};
        usual_timeout text := current_setting('lock_timeout');
        gives_up_at timestamptz := clock_timestamp() + interval '1 minute';
        added text;
    begin
        if target is null then
            {{ create }}
            return;
        elsif only_grows and old_columns @> new_columns
            and pg_get_viewdef(target) is not distinct from pg_get_viewdef(fresh) then
            return;
        end if;
        while clock_timestamp() < gives_up_at loop
            begin
                set local lock_timeout = '100ms';
                if not only_grows then
                    {{ recreate(create) }}
                else
                {% if kind == 'view' %}
                    {{ create }}
                {% else %}
                    for added in select unnest(new_columns) except select unnest(old_columns) loop
                        execute 'alter table {{ this_name() }} add ' || added;
                    end loop;
                {% endif %}
                end if;
                perform set_config('lock_timeout', usual_timeout, true);
                return;
            exception when lock_not_available or deadlock_detected then
                perform pg_sleep(0.4);
            end;
        end loop;
        raise 'its definition has changed, but a query has been reading it for a minute; build again when that has ended';
    end $shape$
{% endmacro %}


{# Drops and creates the relation, keeping its grants. The views on it are never dropped: they let
   go of it for the moment, and so keep their own grants and dependents. One of ours that no longer
   fits gets its new query later in the build; anyone else's undoes the change. #}
{% macro recreate(create) %}
    declare
        grants text[] := array(
            select format(
                'grant %s on {{ this_name() }} to %s %s',
                privilege_type,
                case grantee when 0 then 'public' else grantee::regrole::text end,
                case when is_grantable then 'with grant option' end
            )
            from pg_class, aclexplode(relacl) where oid = target
        );
        dependents jsonb := (
            select jsonb_agg(jsonb_build_object(
                'name', oid::regclass,
                'is_ours', {{ is_ours('pg_class.oid') }},
                'head', format('create or replace view %s %s as ', oid::regclass,
                    'with (' || array_to_string(reloptions, ', ') || ')'),
                'query', pg_get_viewdef(oid),
                'stand_in', (
                    select 'select ' || string_agg(
                        format('null::%s as %I', format_type(atttypid, atttypmod), attname),
                        ', ' order by attnum
                    ) || ' where false'
                    from pg_attribute where attrelid = pg_class.oid and attnum > 0
                )
            ))
            from pg_class
            where relkind = 'v' and oid <> target and oid in (
                select ev_class from pg_rewrite
                join pg_depend on classid = 'pg_rewrite'::regclass and objid = pg_rewrite.oid
                where refclassid = 'pg_class'::regclass and refobjid = target
            )
        );
        dependent jsonb;
        grant_statement text;
    begin
        for dependent in select jsonb_array_elements(dependents) loop
            execute (dependent ->> 'head') || (dependent ->> 'stand_in');
        end loop;
        execute format('drop %s {{ this_name() }}', old_kind);
        {{ create }}
        foreach grant_statement in array grants loop
            execute grant_statement;
        end loop;
        for dependent in select jsonb_array_elements(dependents) loop
            begin
                execute (dependent ->> 'head') || (dependent ->> 'query');
            exception when syntax_error_or_access_rule_violation then
                if not (dependent -> 'is_ours')::boolean then
                    raise 'its new columns do not fit the view % (%); change or drop that view',
                        dependent ->> 'name', sqlerrm;
                end if;
            end;
        end loop;
    end;
{% endmacro %}


{% macro columns_of(relation_id) -%}
    array(
        select format('%I %s', attname, format_type(atttypid, atttypmod)) from pg_attribute
        where attrelid = {{ relation_id }} and attnum > 0 and not attisdropped order by attnum
    )
{%- endmacro %}
