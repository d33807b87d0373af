-- A source covers the days from its first pickup of a month to its last.
with spans as (
    select service, month, min(first_pickup_at)::date as first_day, max(last_pickup_at)::date as last_day
    from {{ ref('int_taxi_tallies') }}
    where not has_stray_date
    group by source_id, service, month
),

weekdays as (
    select service, month, {{ weekday_of('day') }} as weekday, count(distinct day) as days
    from spans, generate_series(first_day::timestamp, last_day, interval '1 day') as day
    group by 1, 2, 3
)

select
    service,
    month,
    {{ zone_names('pickup') }},
    weekday,
    {{ weekday_name('weekday') }} as weekday_name,
    hour,
    trips,
    days,
    {{ ratio('trips', 'days') }} as trips_per_day
from {{ ref('int_taxi_week_hours') }}
left join weekdays using (service, month, weekday)
{{ join_zone('pickup') }}
