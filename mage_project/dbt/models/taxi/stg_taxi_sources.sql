with sources as (
    select
        source_id,
        name,
        rows_read,
        rows_rejected,
        (
            select substring(min(raw_table) from '^raw\.(\w+)_trips$')
            from jsonb_object_keys(row_counts) as raw_table
            where raw_table like 'raw.%'
        ) as service,
        case when is_named then to_date(right(name, 7), 'YYYY-MM') end as named_month
    from {{ source('meta', 'sources') }}
    where dataset = 'taxi'
)

select
    source_id,
    name as source,
    service,
    rows_read,
    rows_rejected,
    coalesce(named_month, main_month) as main_month,
    case when named_month is null then months else array[named_month] end as months
from sources
left join {{ ref('int_taxi_periods') }} using (source_id)
