{{ sliced_by('int_toll_days', ['day']) }}

with delivered as (
    select
        passages.*,
        arrived_at,
        -- Two rows that lack the time or the vehicle need not be the same passage.
        case when passed_at is null or vehicle_number is null then row_id end as tie_breaker
    from {{ ref('stg_toll_passages') }} as passages
    join {{ source('meta', 'sources') }} using (source_id)
    where {{ from_changed_sources() }}
)

select distinct on (passed_at, vehicle_number, plaza_id, tie_breaker)
    source_id,
    row_id,
    passed_at,
    day,
    vehicle_number,
    vehicle_type,
    axles,
    plaza_id,
    plaza_code,
    payment_code,
    vehicle_code,
    is_heavy
from delivered
order by passed_at, vehicle_number, plaza_id, tie_breaker, arrived_at desc, source_id, row_id
