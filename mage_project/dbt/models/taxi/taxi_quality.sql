{{ sliced_by('int_taxi_months', ['service', 'main_month']) }}

with refunds as (
    select source_id, sum(refunds) as refunds, sum(refunds * charged_cents) as refunded_cents
    from {{ ref('int_taxi_refunds') }}
    where {{ from_changed_sources() }}
    group by source_id
)

select
    source_id,
    source,
    sources.service,
    rows_read,
    rows_rejected,
    coalesce(sum(trips) filter (where not is_counted), 0)::bigint as zero_passengers,
    {{ counted() }} as trips,
    {{ counted(where='has_stray_date or has_odd_duration or has_odd_distance or has_zero_distance
        or has_odd_speed or has_odd_amount') }} as flagged,
    {{ counted(where='has_stray_date') }} as stray_dates,
    {{ counted(where='has_odd_duration') }} as odd_durations,
    {{ counted(where='has_odd_distance') }} as odd_distances,
    {{ counted(where='has_odd_amount') }} as odd_amounts,
    {{ counted('trips - known_durations') }} as unknown_durations,
    {{ counted(where='pickup_zone_id is null or pickup_zone_id not between 1 and 263') }} as no_zone,
    {{ counted('trips - known_passenger_counts', "sources.service in ('yellow', 'green')") }}
        as unknown_passengers,
    rows_filtered,
    {{ counted(where='has_zero_distance') }} as zero_distances,
    {{ counted(where='has_odd_speed') }} as odd_speeds,
    coalesce(refunds, 0)::bigint as refunds,
    {{ counted('known_totals') }} as priced_trips,
    {{ dollars('sum(total_cents) filter (where is_counted)') }} as revenue,
    {{ dollars('sum(total_cents * (not is_counted)::integer)') }} as zero_passenger_revenue,
    {{ dollars('sum(total_cents * (is_counted and has_odd_amount)::integer)') }} as odd_amount_revenue,
    {{ dollars('coalesce(refunded_cents, 0)') }} as refunded,
    main_month
from {{ ref('stg_taxi_sources') }} as sources
left join {{ ref('int_taxi_tallies') }} using (source_id)
left join refunds using (source_id)
where {{ from_changed_sources() }}
group by
    source_id, source, sources.service, main_month, rows_read, rows_rejected, rows_filtered, refunds,
    refunded_cents
