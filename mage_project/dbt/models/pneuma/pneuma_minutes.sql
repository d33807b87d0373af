select
    source_id,
    recording,
    minute,
    observed_s,
    {{ sums_over_types() }}
from {{ ref('pneuma_flow') }}
group by source_id, recording, minute, observed_s
