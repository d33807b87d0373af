select recording, place, minute, observed_s, {{ sums_over_types() }}
from {{ ref('pneuma_area_flow') }}
group by recording, place, minute, observed_s
