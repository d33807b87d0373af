select service, month::date, source_id
from {{ ref('stg_taxi_sources') }}
left join generate_series(starts_at, ends_at - interval '1 month', interval '1 month') as month
    on true
