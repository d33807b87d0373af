select service, month, source_id
from {{ ref('stg_taxi_sources') }}
left join unnest(months) as month on true
where service is not null
