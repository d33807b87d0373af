{{ sliced_by('int_air_months', ['station_id', 'month']) }}

{% set enough = var('air_hours_for_a_day') %}

with days as (
    select
        station_id,
        month,
        indicator,
        day,
        count(*) as hours,
        {{ exact_sum('value') }} filter (where not {{ is_direction('indicator') }}) as value_sum,
        min(value) as minimum,
        max(value) as maximum,
        {{ common_unit() }} as unit,
        count(*) filter (where is_converted) as converted_hours
    from {{ ref('air_readings') }}
    where {{ in_changed_months() }}
    group by station_id, month, indicator, day
),

-- A direction goes with the speed at its own height: WD10 with WS10.
winds as (
    select
        station_id,
        day,
        replace(indicator, 'WS', 'WD') as indicator,
        max(value) filter (where {{ is_direction('indicator') }} and value between 0 and 360) as degrees,
        max(value) filter (where not {{ is_direction('indicator') }} and value >= 0) as speed
    from {{ ref('air_readings') }}
    where {{ in_changed_months() }} and (indicator like 'WS%' or {{ is_direction('indicator') }})
    group by 1, 2, 3, measured_at
),

-- On a day with no speeds at all, the hours weigh the same.
weighted as (
    select
        *,
        case when count(speed) over (partition by station_id, day, indicator) = 0 then 1 else speed end
            as weight
    from winds
    where degrees is not null
),

vectors as (
    select
        station_id,
        day,
        indicator,
        sum(weight * sind(degrees)) as east,
        sum(weight * cosd(degrees)) as north
    from weighted
    group by station_id, day, indicator
    having count(weight) >= {{ enough }}
),

peaks as (
    select station_id, day, indicator, max(mean_8h) as max_8h_mean
    from {{ ref('int_air_8h_means') }}
    where {{ in_changed_months() }}
    group by station_id, day, indicator
    having count(*) >= {{ enough }}
)

select
    station_id,
    month,
    indicator,
    day,
    case
        -- Winds that are calm, or that cancel out, have no mean direction.
        when abs(east) + abs(north) > 1e-9
            then mod(round(atan2d(east, north)::numeric, 9) + 360, 360)
        when hours >= {{ enough }} then value_sum / hours
    end::double precision as mean,
    hours,
    value_sum,
    minimum,
    maximum,
    max_8h_mean,
    unit,
    converted_hours
from days
-- Both have only days that have readings. A full join keeps PostgreSQL from a nested loop.
full join vectors using (station_id, day, indicator)
full join peaks using (station_id, day, indicator)
