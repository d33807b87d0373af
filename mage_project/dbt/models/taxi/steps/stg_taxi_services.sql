{# What a service lacks is NULL. Durations and surcharges are worked out here, since PostgreSQL
   computes a union's column once for a trip, and a plain view's each time that it is used. #}
{% set types = {
    'duration_s': 'double precision',
    'distance_mi': 'double precision',
    'fare_amount': 'double precision',
    'tip_amount': 'double precision',
    'tolls_amount': 'double precision',
    'surcharge_amount': 'double precision',
    'total_amount': 'double precision',
    'passenger_count': 'smallint',
    'vendor_id': 'smallint',
    'rate_code': 'smallint',
    'payment_type': 'smallint',
    'trip_type': 'smallint',
    'licence': 'text',
    'driver_pay': 'double precision',
    'wait_s': 'double precision',
} %}

{% set priced = ['distance_mi', 'fare_amount', 'tip_amount', 'tolls_amount'] %}
{% set metered = priced + ['total_amount', 'passenger_count', 'vendor_id', 'rate_code', 'payment_type'] %}
{% set congestion = ['congestion_surcharge', 'cbd_congestion_fee'] %}
{% set meter_fees = ['extra', 'mta_tax', 'improvement_surcharge'] + congestion %}
{% set duration = new_york_seconds('pickup_at', 'dropoff_at') %}

{% set services = {
    'yellow': {
        'as_stored': metered,
        'has_coordinates': true,
        'duration_s': duration,
        'surcharge_amount': sum_of_known(meter_fees + ['airport_fee']),
    },
    'green': {
        'as_stored': metered + ['trip_type'],
        'has_coordinates': true,
        'duration_s': duration,
        'surcharge_amount': sum_of_known(meter_fees + ['ehail_fee']),
    },
    'fhv': {
        'as_stored': [],
        'duration_s': duration,
    },
    'fhvhv': {
        'as_stored': priced + ['licence', 'driver_pay'],
        'duration_s': 'coalesce(duration_s, ' ~ duration ~ ')',
        'surcharge_amount': sum_of_known(['black_car_fund', 'sales_tax', 'airport_fee'] + congestion),
        'wait_s': new_york_seconds('requested_at', 'pickup_at'),
    },
} %}

{% for service, columns in services.items() %}
select
    '{{ service }}'::text as service,
    source_id,
    pickup_at,
    dropoff_at,
    {{ zone_at('pickup') if columns.has_coordinates else 'pickup_zone_id' }} as pickup_zone_id,
    {{ zone_at('dropoff') if columns.has_coordinates else 'dropoff_zone_id' }} as dropoff_zone_id
    {%- for name, type in types.items() %},
    ({{ name if name in columns.as_stored else columns.get(name, 'null') }})::{{ type }} as {{ name }}
    {%- endfor %}
from {{ source('raw', service ~ '_trips') }}
{{ 'union all' if not loop.last }}
{% endfor %}
