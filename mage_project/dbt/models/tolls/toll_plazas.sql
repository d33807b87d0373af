with hours as (
    select plaza_id, hour, sum(passages) as passages, sum(heavy_passages) as heavy_passages
    from {{ ref('toll_hourly') }}
    group by plaza_id, hour
)

select
    plaza_id,
    sum(passages)::bigint as passages,
    sum(heavy_passages)::bigint as heavy_passages,
    {{ ratio('sum(heavy_passages)', 'sum(passages)') }} as heavy_share,
    (array_agg(hour order by passages desc, hour) filter (where hour is not null))[1] as peak_hour,
    max(passages) filter (where hour is not null)::bigint as peak_hour_passages
from hours
group by plaza_id
