{{ sliced_by_source('taxi') }}

with kinds as (
    select
        source_id,
        is_counted,
        has_stray_date,
        has_odd_duration,
        has_odd_distance,
        has_odd_amount,
        duration_s is null as has_no_duration,
        pickup_zone_id is null or pickup_zone_id not between 1 and 263 as has_no_zone,
        is_metered and passenger_count is null as has_no_passenger_count,
        count(*) as trips
    from {{ ref('stg_taxi_trips') }}
    where {{ from_changed_sources() }}
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
)

{% set counts = {
    'trips': 'true',
    'flagged': 'has_stray_date or has_odd_duration or has_odd_distance or has_odd_amount',
    'stray_dates': 'has_stray_date',
    'odd_durations': 'has_odd_duration',
    'odd_distances': 'has_odd_distance',
    'odd_amounts': 'has_odd_amount',
    'unknown_durations': 'has_no_duration',
    'no_zone': 'has_no_zone',
    'unknown_passengers': 'has_no_passenger_count',
} %}
select
    source_id,
    source,
    service,
    rows_read,
    rows_rejected,
    coalesce(sum(trips) filter (where not is_counted), 0)::bigint as zero_passengers
    {%- for name, condition in counts.items() %},
    coalesce(sum(trips) filter (where is_counted and ({{ condition }})), 0)::bigint as {{ name }}
    {%- endfor %}
from kinds
join {{ ref('stg_taxi_sources') }} using (source_id)
group by source_id, source, service, rows_read, rows_rejected
