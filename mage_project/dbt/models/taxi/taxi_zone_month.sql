{% set measured = 'filter (where not has_odd_distance and not has_zero_distance)' %}

with totals as (
    select
        service,
        month,
        pickup_zone_id,
        sum(trips)::bigint as trips,
        {{ dollars('sum(total_cents)') }} as revenue,
        coalesce(sum(known_distances) {{ measured }}, 0)::bigint as measured_trips,
        sum(distance_mi) {{ measured }} as distance_mi,
        sum(known_totals)::bigint as priced_trips,
        {{ revenue_parts() }}
    from {{ ref('int_taxi_tallies') }}
    where service in ('yellow', 'green') and is_counted
    group by service, month, pickup_zone_id
),

refunds as (
    select service, month, pickup_zone_id as zone_id, sum(refunds)::bigint as refunds
    from {{ ref('int_taxi_refunds') }}
    group by service, month, pickup_zone_id
)

select
    totals.service,
    totals.month,
    {{ zone_names('pickup') }},
    trips,
    revenue,
    measured_trips,
    distance_mi,
    priced_trips,
    fares,
    tips,
    tolls,
    surcharges,
    revenue - coalesce({{ sum_of_known(['fares', 'tips', 'tolls', 'surcharges']) }}, 0) as unitemised,
    coalesce(refunds, 0) as refunds
from totals
left join refunds
    on (refunds.service, refunds.month) = (totals.service, totals.month)
    and coalesce(refunds.zone_id, -1) = coalesce(pickup_zone_id, -1)
{{ join_zone('pickup') }}
