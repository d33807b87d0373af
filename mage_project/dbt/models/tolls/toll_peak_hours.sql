select
    hour,
    sum(passages)::bigint as passages,
    sum(heavy_passages)::bigint as heavy_passages,
    {{ ratio('sum(heavy_passages)', 'sum(passages)') }} as heavy_share,
    {{ ratio('sum(passages)', 'sum(sum(passages)) over ()') }} as share_of_day,
    rank() over (order by sum(passages) desc) as rank
from {{ ref('toll_hourly') }}
where hour is not null
group by hour
