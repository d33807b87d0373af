{{ config(tags=['air']) }}

with indicators as (
    select distinct indicator, indicator in (select indicator from {{ ref('air_limits') }}) as has_limit
    from {{ ref('air_yearly') }}
)

select indicator, row_number() over (order by indicator <> 'PM10', not has_limit, indicator) as rank
from indicators
