select
    seconds.source_id,
    tracks.recording,
    seconds.track_id,
    tracks.vehicle_type,
    second,
    floor(second / 60.0::double precision)::integer as minute,
    seconds.start_s,
    seconds,
    metres,
    {{ speed_kmh('metres', 'seconds') }} as speed_kmh,
    is_standing,
    parked.event is not null as is_parked,
    (center(extent))[1] as lat,
    (center(extent))[0] as lon
from {{ ref('int_pneuma_seconds') }} as seconds
join {{ ref('stg_pneuma_tracks') }} as tracks using (source_id, track_id)
left join {{ ref('pneuma_events') }} as parked
    on parked.event = 'parked'
    and (parked.source_id, parked.track_id) = (seconds.source_id, seconds.track_id)
    and seconds.start_s >= parked.start_s and seconds.start_s < parked.end_s - 0.001
where seconds > 0
