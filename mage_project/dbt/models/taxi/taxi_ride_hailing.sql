select
    service,
    month,
    {{ zone_names('pickup') }},
    coalesce(company, licence, 'Unknown') as company,
    sum(trips)::bigint as trips,
    sum(known_fares)::bigint as priced_trips,
    {{ revenue_parts() }},
    sum(known_driver_pays)::bigint as paid_trips,
    {{ dollars('sum(driver_pay_cents)') }} as driver_pay,
    sum(known_waits)::bigint as waited_trips,
    sum(wait_s) as wait_s
from {{ ref('int_taxi_tallies') }}
left join {{ ref('taxi_companies') }} using (licence)
{{ join_zone('pickup') }}
where service = 'fhvhv'
group by 1, 2, 3, 4, 5, 6
