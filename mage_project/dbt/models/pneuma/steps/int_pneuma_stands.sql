with seconds as (
    select
        *,
        (start_s - max(end_s) over earlier < 0.001) is not true as follows_nothing,
        (min(start_s) over next - end_s < 0.001) is not true as precedes_nothing,
        -- A twitch of under a second does not end a stand, wherever the seconds' boundaries fall.
        (start_s - max(end_s) filter (where is_standing) over earlier < 0.999) is not true
            as begins_stand
    from {{ ref('int_pneuma_seconds') }}
    where seconds > 0
    window
        track as (partition by source_id, track_id order by start_s),
        earlier as (track rows between unbounded preceding and 1 preceding),
        next as (track rows between 1 following and 1 following)
),

numbered as (
    select
        *,
        count(*) filter (where begins_stand)
            over (partition by source_id, track_id order by start_s) as stand
    from seconds
    where is_standing
)

select
    source_id,
    track_id,
    min(start_s) as start_s,
    max(end_s) as end_s,
    bool_or(begins_stand and follows_nothing) as began_unseen,
    (array_agg(precedes_nothing order by start_s desc))[1] as ended_unseen,
    avg((center(extent))[1]) as lat,
    avg((center(extent))[0]) as lon
from numbered
group by source_id, track_id, stand
