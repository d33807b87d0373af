select
    source_id,
    dataset,
    name as source,
    rows_read,
    rows_loaded,
    rows_rejected,
    loaded_at,
    date_part('epoch', now() - loaded_at) / 3600 as age_hours,
    rows_filtered
from {{ source('meta', 'sources') }}
