{{ config(tags=['tolls']) }}

with hours as (
    select
        day,
        weekday,
        hour,
        plaza_id as passed_plaza,
        vehicle_type as passed_type,
        payment_code as passed_payment,
        passages
    from {{ ref('toll_hourly') }}
    where day is not null
    union all
    select day, weekday, hour, null as passed_plaza, null as passed_type, null as passed_payment, 0 as passages
    from {{ ref('int_toll_hours') }}
)

select *, {{ weekday_name('weekday') }} as weekday_name from hours
