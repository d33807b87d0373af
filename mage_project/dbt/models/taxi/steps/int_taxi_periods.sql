{{ sliced_by_source('taxi', where='not is_named') }}

with months as (
    select source_id, {{ month_of('pickup_at') }} as month, count(*) as trips
    from {{ ref('stg_taxi_services') }}
    where {{ from_changed_sources() }} and pickup_at is not null
    group by 1, 2
),

-- The records begin in 2009, and no file tells of trips made after it was loaded.
judged as (
    select months.*, month between '2009-01-01' and loaded_at::date as is_possible
    from months
    join {{ source('meta', 'sources') }} using (source_id)
),

compared as (
    select
        *,
        max(trips) over (partition by source_id, is_possible) as most_trips,
        bool_or(is_possible) over (partition by source_id) as has_possible_month
    from judged
)

select
    source_id,
    array_agg(month order by month) as months,
    min(month) filter (where trips = most_trips) as main_month
from compared
where is_possible = has_possible_month and trips >= {{ var('taxi_stray_month_share') }} * most_trips
group by source_id
