{% set by_card = 'filter (where shows_tip and not has_odd_amount)' %}

-- Grouped by name, because a missing code and the code for "unknown" are one way of payment.
select
    service,
    month,
    {{ zone_names('pickup') }},
    {{ decoded('payment', 'payment_type') }} as payment,
    sum(trips)::bigint as trips,
    {{ dollars('sum(total_cents)') }} as revenue,
    coalesce(sum(trips) {{ by_card }}, 0)::bigint as card_trips,
    {{ dollars('sum(fare_cents) ' ~ by_card) }} as card_fares,
    {{ dollars('sum(tip_cents) ' ~ by_card) }} as card_tips,
    {{ ratio('sum(tip_cents) ' ~ by_card, 'sum(fare_cents) ' ~ by_card) }} as tip_rate,
    sum(known_totals)::bigint as priced_trips,
    {{ revenue_parts() }}
from {{ ref('int_taxi_tallies') }}
{{ join_zone('pickup') }}
{{ join_code('payment', 'payment_type') }}
where service in ('yellow', 'green') and is_counted
group by 1, 2, 3, 4, 5, 6
