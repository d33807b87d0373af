{{ config(tags=['air']) }}

-- Superset waits for ever on a required filter that has nothing to choose from.
select station, sum(hours)::bigint as hours from {{ ref('air_yearly') }} group by station
union all
select 'Nothing loaded yet', 0
where not exists (select from {{ ref('air_yearly') }})
