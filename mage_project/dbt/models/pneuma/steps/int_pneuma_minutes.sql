{{ sliced_by_source('pneuma') }}

with ticks as (
    select source_id, min(start_s) as start_s, max(end_s) as end_s
    from {{ ref('int_pneuma_seconds') }}
    where {{ from_changed_sources() }} and seconds > 0
    group by source_id, second
),

pauses as (
    select
        *,
        start_s - max(end_s) over earlier > {{ var('pneuma_longest_pause_s') }} as follows_pause
    from ticks
    window earlier as (
        partition by source_id order by start_s rows between unbounded preceding and 1 preceding
    )
),

numbered as (
    select
        *,
        count(*) filter (where follows_pause) over (partition by source_id order by start_s) as flight
    from pauses
),

flights as (
    select source_id, min(start_s) as start_s, max(end_s) as end_s
    from numbered
    group by source_id, flight
)

select
    source_id,
    minute,
    sum(least(end_s, 60 * (minute + 1)) - greatest(start_s, 60 * minute)) as observed_s
from flights, generate_series(floor(start_s / 60)::integer, ceil(end_s / 60)::integer - 1) as minute
group by source_id, minute
