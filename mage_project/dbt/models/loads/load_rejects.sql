select source_id, dataset, source, reason, count(*) as rejects, min(line) as first_line
from {{ source('meta', 'rejects') }}
join {{ ref('loads') }} using (source_id)
group by source_id, dataset, source, reason
