{{ sliced_by_source('pneuma') }}

{% set margin = var('pneuma_fault_margin_s') %}

with manoeuvres as (
    select * from {{ ref('int_pneuma_manoeuvres') }} where {{ from_changed_sources() }}
),

faults as (
    select * from manoeuvres where event = 'tracking fault'
),

-- Tracking takes a while to settle, so what happens close to a fault is not believed.
believed as (
    select * from manoeuvres
    where event <> 'tracking fault'
        and end_s - start_s > {{ var('pneuma_shortest_harsh_s') }} - 0.001
        and not exists (
            select from faults
            where (faults.source_id, faults.track_id) = (manoeuvres.source_id, manoeuvres.track_id)
                and manoeuvres.start_s <= faults.end_s + {{ margin }}
                and manoeuvres.end_s >= faults.start_s - {{ margin }}
        )
),

stands as (
    select *, round((end_s - start_s)::numeric, 3) as duration_s
    from {{ ref('int_pneuma_stands') }}
    where {{ from_changed_sources() }}
),

events as (
    select
        source_id,
        track_id,
        case when duration_s > {{ var('pneuma_parked_s') }} then 'parked' else 'stop' end as event,
        start_s,
        end_s,
        null as deceleration_ms2,
        null as acceleration_ms2,
        began_unseen,
        ended_unseen,
        lat,
        lon
    from stands
    where duration_s >= {{ var('pneuma_shortest_stop_s') }} or duration_s > {{ var('pneuma_parked_s') }}
    union all
    select
        source_id,
        track_id,
        event,
        start_s,
        end_s,
        case when lowest_ms2 < 0 then -lowest_ms2 end as deceleration_ms2,
        case when highest_ms2 > 0 then highest_ms2 end as acceleration_ms2,
        false as began_unseen,
        false as ended_unseen,
        lat,
        lon
    from (table believed union all table faults) as kept
)

select
    source_id,
    recording,
    track_id,
    vehicle_type,
    event,
    start_s,
    round((end_s - start_s)::numeric, 3)::double precision as duration_s,
    deceleration_ms2,
    lat,
    lon,
    {{ grid_cell('lat', 'lon') }},
    end_s,
    acceleration_ms2,
    began_unseen,
    ended_unseen
from events
join {{ ref('stg_pneuma_tracks') }} using (source_id, track_id)
where {{ from_changed_sources() }}
