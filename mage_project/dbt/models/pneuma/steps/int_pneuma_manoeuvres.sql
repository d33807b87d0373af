{{ sliced_by_source('pneuma') }}
{{ config(pre_hook='{{ hash_joins_only() }}') }}

{% set braking, acceleration = var('pneuma_harsh_braking_ms2'), var('pneuma_harsh_acceleration_ms2') %}
{% set hardest_braking = var('pneuma_fault_braking_ms2') %}
{% set hardest_acceleration = var('pneuma_fault_acceleration_ms2') %}

-- Smoothing is slow. A smoothed acceleration is a weighted mean of the steps around it, so it can
-- be harsh only within a second of a step that is.
with steep as (
    select source_id, track_id, second, floor(end_s)::integer as last_second
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }}
        and steepest_ms2 >= {{ [braking, acceleration, hardest_braking, hardest_acceleration] | min }}
),

wanted as (
    select distinct source_id, track_id, near as second
    from steep, generate_series(second - 1, greatest(second + 1, last_second)) as near
),

points as (
    select *, floor(time_s)::integer as second
    from {{ ref('stg_pneuma_points') }}
    where {{ from_changed_sources() }}
),

smoothed as (
    select
        source_id,
        track_id,
        time_s,
        lat,
        lon,
        row_number() over track as point,
        {{ step_seconds() }} as seconds,
        {{ smooth_acceleration() }} as acc_ms2,
        last_value(time_s) over around - first_value(time_s) over around as smoothed_over_s
    from points
    join wanted using (source_id, track_id, second)
    window
        track as (partition by source_id, track_id order by time_s),
        around as (partition by source_id, track_id {{ surrounding_second() }})
),

-- The ends of a track leave slivers of a second, which are not smooth.
harsh as (
    select
        *,
        point - row_number() over (partition by source_id, track_id, acc_ms2 > 0 order by point) as run
    from smoothed
    where (acc_ms2 <= -{{ [braking, hardest_braking] | min }}
            or acc_ms2 >= {{ [acceleration, hardest_acceleration] | min }})
        and greatest(smoothed_over_s, seconds) > 0.5
)

select
    source_id,
    track_id,
    case
        when min(acc_ms2) < -{{ hardest_braking }} or max(acc_ms2) > {{ hardest_acceleration }}
            then 'tracking fault'
        when max(acc_ms2) > 0 then 'harsh acceleration'
        else 'harsh braking'
    end as event,
    min(time_s) as start_s,
    max(time_s + least(seconds, 1)) as end_s,
    min(acc_ms2) as lowest_ms2,
    max(acc_ms2) as highest_ms2,
    avg(lat) as lat,
    avg(lon) as lon
from harsh
group by source_id, track_id, acc_ms2 > 0, run
