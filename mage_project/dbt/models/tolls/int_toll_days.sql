{{ sliced_by_source('tolls') }}

select source_id, day, count(*) as delivered
from {{ ref('stg_toll_passages') }}
where {{ from_changed_sources() }}
group by source_id, day
