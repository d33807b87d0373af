{{ sliced_by_place_and_recording() }}

with {{ steps_and_cuts('area') }},

cut_steps as (
    select place_id, source_id, track_id, time_s, array_agg(share order by share) as shares
    from cuts
    group by place_id, source_id, track_id, time_s
),

-- The outline cuts a step into stretches, each of which is wholly inside or outside.
stretches as (
    select
        steps.*,
        coalesce(shares[stretch - 1], 0) as begins,
        coalesce(shares[stretch], 1) as ends
    from steps
    left join cut_steps using (place_id, source_id, track_id, time_s)
    cross join generate_series(1, coalesce(cardinality(shares), 0) + 1) as stretch
),

travel as materialized (
    select * from {{ ref('int_pneuma_travel') }}
    where {{ from_changed_sources() }} and exists (select from outlines)
),

inside_by_steps as (
    select
        place_id,
        stretches.source_id,
        track_id,
        second,
        {{ is_standing() }} as is_standing,
        sum(seconds * (ends - begins)) as seconds,
        sum(seconds * (ends - begins) * (speed_ms + (next_speed_ms - speed_ms) * (begins + ends) / 2))
            as metres
    from stretches
    join outlines using (place_id)
    where {{ is_inside(along('origin', 'target', '(begins + ends) / 2')) }}
    group by 1, 2, 3, 4, 5
),

inside_all_the_second as (
    select place_id, seconds.source_id, track_id, second
    from seconds
    join outlines using (place_id)
    where not is_close and {{ is_inside('middle') }}
),

inside as (
    select place_id, source_id, minute, vehicle_type, is_parked, stepped.seconds, stepped.metres
    from inside_by_steps as stepped
    join travel using (source_id, track_id, second, is_standing)
    union all
    select place_id, source_id, minute, vehicle_type, is_parked, seconds, metres
    from inside_all_the_second
    join travel using (source_id, track_id, second)
),

totals as (
    select place_id, source_id, minute, vehicle_type, {{ time_and_distance() }}
    from inside
    group by place_id, source_id, minute, vehicle_type
),

-- An area has the rows of pneuma_flow, empty ones too, in each recording that has a vehicle in it.
rows_of_areas as (
    select place_id, source_id, recording, minute, vehicle_type, observed_s
    from (select distinct place_id, source_id from totals) as filmed
    join {{ ref('pneuma_flow') }} using (source_id)
    where {{ from_changed_sources() }}
)

select
    recording,
    place,
    minute,
    vehicle_type,
    {{ time_and_distance_or_zero() }},
    observed_s,
    {{ edie() }},
    rows_of_areas.source_id as recording_id,
    place_id
from rows_of_areas
left join totals using (place_id, source_id, minute, vehicle_type)
join outlines using (place_id)
