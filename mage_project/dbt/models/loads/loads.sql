select
    source_id,
    dataset,
    name as source,
    rows_read,
    rows_loaded,
    rows_rejected,
    loaded_at,
    date_part('epoch', now() - loaded_at) / 3600 as age_hours,
    rows_filtered,
    pipelines.code is not null and pipelines.code is distinct from sources.code as is_out_of_date
from {{ source('meta', 'sources') }} as sources
left join {{ source('meta', 'pipelines') }} as pipelines using (pipeline, dataset)
