{{ config(tags=['taxi']) }}

-- Superset draws one ring a row, so a zone of several islands gets several rows.
with outlines as materialized (
    select zone_id, (polygon -> 0)::text as outline
    from {{ ref('taxi_zone_shapes') }}, jsonb_array_elements(geometry -> 'coordinates') as polygon
),

pickups as (
    select service, month, pickup_zone_id, pickup_zone, pickup_borough, sum(trips)::bigint as trips
    from {{ ref('taxi_daily') }}
    group by service, month, pickup_zone_id, pickup_zone, pickup_borough
)

select pickups.*, outline
from pickups
join outlines on zone_id = pickup_zone_id
