select source_id, dataset, source, line, reason, text
from {{ source('meta', 'rejects') }}
join {{ ref('loads') }} using (source_id)
