-- The lookup's names come first; the shapes have names too.
with names as (
    select zone_id, borough, zone, service_zone, 1 as preference
    from {{ source('raw', 'taxi_zones') }}
    union all
    select zone_id, borough, zone, null, 2
    from {{ source('raw', 'taxi_zone_shapes') }}
)

select distinct on (zone_id)
    zone_id,
    case when borough not in ('', 'N/A', 'NA') then borough else 'Unknown' end as borough,
    case when zone not in ('', 'N/A', 'NA', 'NV') then zone else 'Unknown' end as zone,
    case when service_zone not in ('', 'N/A', 'NA') then service_zone end as service_zone
from names
where zone_id is not null
order by zone_id, preference, names.borough, names.zone, names.service_zone
