{{ sliced_by('int_taxi_months', ['service', 'month']) }}

{% set percents = [10, 25, 50, 75, 90, 99] %}
{% set prefixes = {'all': '', 'recorded': 'recorded_', 'unrecorded': 'unrecorded_'} %}

-- Millions of trips have a few thousand fares, so those are counted rather than the trips sorted.
with fares as (
    select
        service,
        month,
        -- Where green trips have no payment code, yellow ones have 0, Flex Fare.
        (payment_type <> 0) is true as is_recorded,
        fare_cents,
        count(*) as times
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_counted and not has_odd_amount
    group by 1, 2, 3, 4
),

ranked as (
    select
        *,
        sum(times) over (partition by service, month, population order by fare_cents) as trips_so_far,
        sum(times) over (partition by service, month, population) as trips
    from fares, unnest(array['all', case when is_recorded then 'recorded' else 'unrecorded' end])
        as population
    where fare_cents > 0
),

neighbours as (
    select
        service,
        month,
        population,
        trips,
        percent,
        position - floor(position) as fraction,
        min(fare_cents) filter (where trips_so_far > floor(position)) as below,
        min(fare_cents) filter (where trips_so_far > ceil(position)) as above
    from ranked, unnest(array{{ percents }}) as percent,
        lateral (select (trips - 1) * percent * 0.01) as among_trips (position)
    group by service, month, population, trips, percent, position
),

percentiles as (
    select *, {{ dollars('round(below + fraction * (above - below))') }} as fare
    from neighbours
)

select
    service,
    month
    {%- for population, prefix in prefixes.items() %},
    coalesce(min(trips) filter (where population = '{{ population }}'), 0)::bigint as {{ prefix }}trips
    {%- for percent in percents %},
    min(fare) filter (where population = '{{ population }}' and percent = {{ percent }})
        as {{ prefix }}fare_p{{ percent }}
    {%- endfor %}
    {%- endfor %}
from percentiles
group by service, month
