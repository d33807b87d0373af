select
    source_id,
    row_id,
    passed_at,
    passed_at::date as day,
    vehicle_number,
    vehicle_type,
    axles,
    plaza_id,
    plaza_code,
    payment_code,
    vehicle_code,
    (vehicle_type = 'TRUCK' or axles >= {{ var('toll_heavy_axles') }}) is true as is_heavy
from {{ source('raw', 'toll_passages') }}
