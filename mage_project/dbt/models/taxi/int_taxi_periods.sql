{{ sliced_by_source('taxi', where='not is_named') }}

with months as (
    select source_id, {{ month_of('pickup_at') }} as month, count(*) as trips
    from {{ ref('stg_taxi_services') }}
    where {{ from_changed_sources() }} and pickup_at is not null
    group by 1, 2
),

compared as (
    select *, max(trips) over (partition by source_id) as most_trips
    from months
)

select
    source_id,
    min(month) as first_month,
    max(month) as last_month,
    min(month) filter (where trips = most_trips) as main_month
from compared
where trips >= {{ var('taxi_stray_month_share') }} * most_trips
group by source_id
