with sources as (
    select
        source_id,
        name,
        rows_read,
        rows_loaded,
        rows_rejected,
        (
            select min(substring(raw_table from '^raw\.(yellow|green|fhv|fhvhv)_trips$'))
            from jsonb_object_keys(row_counts) as raw_table
        ) as stored_service,
        case when is_named then
            regexp_match(name, '^(yellow|green|fhv|fhvhv)_tripdata_(\d{4}-(?:0[1-9]|1[0-2]))$')
        end as name_parts
    from {{ source('meta', 'sources') }}
    where dataset = 'taxi'
),

-- A source whose rows went to a table of the user's is no part of the marts.
ours as (
    select *, to_date(name_parts[2], 'YYYY-MM') as named_month
    from sources
    where stored_service is not null or rows_loaded = 0
)

select
    source_id,
    name as source,
    coalesce(stored_service, name_parts[1]) as service,
    rows_read,
    rows_rejected,
    coalesce(named_month, main_month) as main_month,
    case when named_month is null then months else array[named_month] end as months,
    rows_read - rows_loaded - rows_rejected as rows_filtered
from ours
left join {{ ref('int_taxi_periods') }} using (source_id)
