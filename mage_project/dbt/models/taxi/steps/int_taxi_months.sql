with months as (
    select service, month, source_id, main_month
    from {{ ref('stg_taxi_sources') }}
    left join unnest(months) as month on true
)

select * from months
union all
-- A month of trips with coordinates is computed anew when the zones' shapes change.
select service, month, shapes.source_id, main_month
from months, {{ source('meta', 'sources') }} as shapes
where {{ has_zone_shapes() }}
    and months.source_id in (
        select source_id from {{ source('meta', 'sources') }} where {{ has_coordinates() }}
    )
