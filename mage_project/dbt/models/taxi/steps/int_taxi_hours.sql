{{ sliced_by('int_taxi_months', ['service', 'month']) }}

select
    service,
    month,
    case when not has_stray_date then date_trunc('hour', pickup_at) end as hour_at,
    pickup_zone_id,
    count(*) as trips,
    count(total_cents) as priced_trips,
    sum(total_cents) as total_cents
from {{ ref('stg_taxi_trips') }}
where {{ from_changed_sources() }} and is_counted
group by 1, 2, 3, 4
