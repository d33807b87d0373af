select dataset from {{ ref('loads') }}
union
select dataset from {{ ref('load_refusals') }}
