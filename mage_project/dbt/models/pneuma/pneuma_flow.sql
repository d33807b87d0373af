{{ sliced_by_source('pneuma') }}

with totals as (
    select source_id, recording, minute, vehicle_type, {{ time_and_distance() }}
    from {{ ref('int_pneuma_travel') }}
    where {{ from_changed_sources() }}
    group by source_id, recording, minute, vehicle_type
),

types as (
    select distinct source_id, recording, vehicle_type from totals
)

-- Each type has a row for every filmed minute, or its observed time would leave out the empty ones.
select
    source_id,
    recording,
    minute,
    vehicle_type,
    {{ time_and_distance_or_zero() }},
    observed_s,
    {{ edie() }},
    coalesce(sum(traffic_seconds) over (partition by source_id, minute), 0) / observed_s
        as network_accumulation
from types
join {{ ref('int_pneuma_minutes') }} using (source_id)
left join totals using (source_id, recording, minute, vehicle_type)
