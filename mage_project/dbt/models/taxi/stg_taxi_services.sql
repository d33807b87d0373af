{% set metered = 'passenger_count, vendor_id, rate_code, payment_type, total_amount' %}
{% set shared = 'source_id, pickup_at, dropoff_at, pickup_zone_id, dropoff_zone_id' %}
{% set priced = 'distance_mi, fare_amount, tip_amount, tolls_amount' %}
{% set unmetered = 'null::smallint, null::smallint, null::smallint, null::smallint, null::float8' %}

select
    'yellow'::text as service, {{ shared }}, {{ priced }}, {{ metered }},
    null::smallint as trip_type, null::integer as reported_duration_s
from {{ source('raw', 'yellow_trips') }}

union all

select 'green', {{ shared }}, {{ priced }}, {{ metered }}, trip_type, null::integer
from {{ source('raw', 'green_trips') }}

union all

select
    'fhv', {{ shared }}, null::float8, null::float8, null::float8, null::float8, {{ unmetered }},
    null::smallint, null::integer
from {{ source('raw', 'fhv_trips') }}

union all

select 'fhvhv', {{ shared }}, {{ priced }}, {{ unmetered }}, null::smallint, duration_s
from {{ source('raw', 'fhvhv_trips') }}
