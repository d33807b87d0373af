{{ config(tags=['air']) }}

select station, sum(hours)::bigint as hours from {{ ref('air_yearly') }} group by station
