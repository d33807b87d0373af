{{ sliced_by('int_toll_days', ['day']) }}

select
    day,
    date_part('hour', passed_at)::integer as hour,
    date_trunc('hour', passed_at) as hour_at,
    plaza_id,
    vehicle_type,
    payment_code,
    {{ weekday_of('day') }} as weekday,
    {{ weekday_name(weekday_of('day')) }} as weekday_name,
    count(*) as passages,
    count(*) filter (where is_heavy) as heavy_passages
from {{ ref('toll_passages') }}
group by 1, 2, 3, 4, 5, 6
