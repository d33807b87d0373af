{{ sliced_by_source('pneuma') }}

-- Edie's definitions: the time spent and the distance covered, over the time observed.
with totals as (
    select
        source_id,
        recording,
        minute,
        vehicle_type,
        sum(seconds) as vehicle_seconds,
        sum(metres) as vehicle_metres
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }}
    group by source_id, recording, minute, vehicle_type
)

select
    totals.*,
    observed_s,
    vehicle_seconds / observed_s as accumulation,
    3.6 * vehicle_metres / observed_s as production_vkm_h,
    {{ speed_kmh('vehicle_metres', 'vehicle_seconds') }} as speed_kmh,
    sum(vehicle_seconds) over (partition by source_id, minute) / observed_s
        as network_accumulation
from totals
join {{ ref('int_pneuma_minutes') }} using (source_id, minute)
where {{ from_changed_sources() }}
