{{ sliced_by('int_taxi_months', ['service', 'month']) }}
{{ config(pre_hook='set local enable_nestloop = off') }}

-- The few refunds are hashed, and the charges pass by once. PostgreSQL cannot tell how many
-- refunds there are, and without the hook might compare each with every charge.
with refunds as materialized (
    select
        source_id,
        service,
        month,
        pickup_at,
        dropoff_at,
        pickup_zone_id,
        route_id,
        -total_cents as charged_cents,
        count(*) as refunds
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_metered and is_negative and is_counted
    group by 1, 2, 3, 4, 5, 6, 7, 8
),

charges as (
    select source_id, pickup_at, dropoff_at, route_id, total_cents as charged_cents
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_metered and not is_negative and is_counted
)

select distinct refunds.*
from refunds
join charges using (source_id, pickup_at, dropoff_at, route_id, charged_cents)
