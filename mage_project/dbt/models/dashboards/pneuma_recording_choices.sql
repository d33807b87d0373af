{{ config(tags=['pneuma']) }}

-- Superset waits for ever on a required filter that has nothing to choose from.
select recording from {{ ref('pneuma_recordings') }}
union all
select 'Nothing loaded yet'
where not exists (select from {{ ref('pneuma_recordings') }})
