{{ sliced_by('int_air_months', ['station_id', 'month']) }}

with latest as (
    select distinct on (station_id, indicator, measured_at) readings.*
    from {{ ref('stg_air_readings') }} as readings
    join {{ source('meta', 'sources') }} using (source_id)
    where {{ from_changed_sources() }}
    order by station_id, indicator, measured_at, arrived_at desc, source_id, indicator_id, value
),

-- A row that was stored with no unit has its format's. Only the service's rows have an indicator_id.
sent as (
    select
        source_id,
        station_id,
        indicator,
        measured_at,
        day,
        month,
        value as sent_value,
        coalesce(latest.unit, case when indicator_id is null then units.unit else service_unit end)
            as sent_unit,
        coalesce(units.unit, latest.unit) as wanted_unit
    from latest
    left join {{ ref('air_units') }} as units using (indicator)
)

select
    source_id,
    station_id,
    indicator,
    measured_at,
    day,
    month,
    case
        when factor is null then sent_value
        else (sent_value::numeric * factor)::double precision
    end as value,
    case when factor is not null or sent_unit = wanted_unit then wanted_unit end as unit,
    factor is not null as is_converted,
    sent_value,
    sent_unit,
    date_part('hour', {{ in_tallinn('measured_at') }})::integer as local_hour
from sent
left join {{ ref('air_conversions') }} using (indicator, sent_unit)
