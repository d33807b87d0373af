{{ sliced_by('int_taxi_months', ['service', 'month']) }}

{% set percents = [10, 25, 50, 75, 90, 99] %}

-- Millions of trips have a few thousand fares, so those are counted rather than the trips sorted.
with fares as (
    select service, month, fare_amount, count(*) as times
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_counted and fare_amount > 0 and not has_odd_amount
    group by service, month, fare_amount
),

ranked as (
    select
        *,
        sum(times) over (partition by service, month order by fare_amount) as trips_so_far,
        sum(times) over (partition by service, month) as trips
    from fares
),

neighbours as (
    select
        service,
        month,
        trips,
        percent,
        position - floor(position) as fraction,
        min(fare_amount) filter (where trips_so_far > floor(position)) as below,
        min(fare_amount) filter (where trips_so_far > ceil(position)) as above
    from ranked, unnest(array{{ percents }}) as percent,
        lateral (select (trips - 1) * percent * 0.01) as among_trips (position)
    group by service, month, trips, percent, position
)

select
    service,
    month,
    trips::bigint
    {%- for percent in percents %},
    round(min(below + fraction * (above - below)) filter (where percent = {{ percent }}), 2)
        as fare_p{{ percent }}
    {%- endfor %}
from neighbours
group by service, month, trips
