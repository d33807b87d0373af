{{ sliced_by_source('pneuma') }}

with changes as (
    select
        *,
        (start_s - lag(start_s + seconds) over track < 0.001) is true as is_unbroken,
        -- The end of a track can leave a sliver of a second, which is not smooth.
        case when least(seconds, lag(seconds) over track) >= 0.5 then
            (lag(speed_kmh) over track - speed_kmh) / 3.6 / ((seconds + lag(seconds) over track) / 2)
        end as deceleration_ms2
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }}
    window track as (partition by source_id, track_id order by second)
),

moments as (
    select 'stop' as event, * from changes
    where speed_kmh < {{ var('pneuma_stop_speed_kmh') }}
    union all
    select 'harsh braking', * from changes
    where is_unbroken and deceleration_ms2 >= {{ var('pneuma_harsh_braking_ms2') }}
),

beginnings as (
    select
        *,
        (start_s - lag(start_s + seconds) over same_kind < 0.001) is not true as begins_event
    from moments
    window same_kind as (partition by source_id, track_id, event order by second)
),

numbered as (
    select *, count(*) filter (where begins_event) over same_kind as event_number
    from beginnings
    window same_kind as (partition by source_id, track_id, event order by second)
),

events as (
    select
        source_id,
        recording,
        track_id,
        vehicle_type,
        event,
        min(start_s) as start_s,
        round(sum(seconds)::numeric, 3)::double precision as duration_s,
        max(deceleration_ms2) filter (where event = 'harsh braking') as deceleration_ms2,
        avg(lat) as lat,
        avg(lon) as lon
    from numbered
    group by source_id, recording, track_id, vehicle_type, event, event_number
)

select *, {{ grid_cell('lat', 'lon') }}
from events
where event <> 'stop' or duration_s >= {{ var('pneuma_shortest_stop_s') }}
