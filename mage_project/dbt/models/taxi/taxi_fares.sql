{{ sliced_by('int_taxi_months', ['service', 'month']) }}

{% set percents = [10, 25, 50, 75, 90, 99] %}

with fares as (
    select
        service,
        month,
        count(*) as trips,
        percentile_cont(array[{% for percent in percents %}{{ percent / 100 }}{{ ', ' if not loop.last }}{% endfor %}])
            within group (order by fare_amount) as percentiles
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }} and is_counted and fare_amount > 0 and not has_odd_amount
    group by service, month
)

select
    service,
    month,
    trips
    {%- for percent in percents %},
    round(percentiles[{{ loop.index }}]::numeric, 2) as fare_p{{ percent }}
    {%- endfor %}
from fares
