-- Grouped again, because a missing code and the code for "unknown" are one way of payment.
select
    service,
    month,
    {{ zone_names('pickup') }},
    {{ decoded('payment', 'payment_type') }} as payment,
    sum(trips)::bigint as trips,
    sum(revenue) as revenue,
    sum(card_trips)::bigint as card_trips,
    sum(card_fares) as card_fares,
    sum(card_tips) as card_tips,
    {{ ratio('sum(card_tips)', 'sum(card_fares)') }} as tip_rate
from {{ ref('int_taxi_payments') }}
{{ join_zone('pickup') }}
{{ join_code('payment', 'payment_type') }}
group by 1, 2, 3, 4, 5, 6
