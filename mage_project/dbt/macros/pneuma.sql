{% macro speed_kmh(metres, seconds) -%}
    3.6 * {{ ratio(metres, seconds) }}
{%- endmacro %}


{# The centre of the grid cell that a place lies in. Cells are square at Athens' latitude, 38°,
   and the same for every recording. #}
{% macro grid_cell(lat, lon) -%}
    {%- set height = var('pneuma_cell_m') / 111000 -%}
    {%- set width = var('pneuma_cell_m') / 87800 -%}
    (floor({{ lat }} / {{ height }}) + 0.5) * {{ height }} as cell_lat,
    (floor({{ lon }} / {{ width }}) + 0.5) * {{ width }} as cell_lon
{%- endmacro %}


{# The time from a point to the next in the window `track`; 0 if the vehicle was not followed
   there. It is measured, since frame rates differ. #}
{% macro step_seconds() -%}
    case
        when lead(time_s) over track - time_s <= {{ var('pneuma_longest_gap_s') }}
            then lead(time_s) over track - time_s
        else 0
    end
{%- endmacro %}


{# The frame of a window that holds the points within half a second. A line that is fitted to
   their speeds gives the smoothed speed and acceleration: a Savitzky-Golay filter of order 1. #}
{% macro surrounding_second() -%}
    order by time_s range between 0.5001 preceding and 0.5001 following
{%- endmacro %}


{# Needs the windows `track` and `around`. Where points are too sparse for a fit, it is the
   acceleration of the step to the next one. #}
{% macro smooth_acceleration() -%}
    coalesce(
        regr_slope(speed_ms, time_s) over around,
        (lead(speed_ms) over track - speed_ms) / nullif({{ step_seconds() }}, 0)
    )
{%- endmacro %}


{# How far a coordinate changes in the window `around` or, where points are sparse, in the step. #}
{% macro moved(coordinate) -%}
    case
        when first_value(time_s) over around < last_value(time_s) over around
            then last_value({{ coordinate }}) over around - first_value({{ coordinate }}) over around
        else lead({{ coordinate }}) over track - {{ coordinate }}
    end
{%- endmacro %}


{# The points of a source that is known only when the query runs. PostgreSQL can then pass a
   partition by on its number alone, so the numbers are looked up: a partition that belongs to one
   source says so in the comment of its mark. #}
{% macro points_of(source_id) -%}
    (
        select points.*
        from (
            select substring(pg_get_expr(relpartbound, inhrelid) from '\d+')::integer as number
            from pg_inherits
            join pg_class on pg_class.oid = inhrelid
            left join pg_trigger on tgrelid = inhrelid and tgname = 'made_by_wayhouse'
            where inhparent = '{{ source('raw', 'pneuma_points').include(database=false) }}'::regclass
                and (obj_description(pg_trigger.oid, 'pg_trigger')::jsonb ->> 'source_id'
                    <> {{ source_id }}::text) is not true
            offset 0
        ) as parts
        cross join lateral (
            select * from {{ ref('stg_pneuma_points') }}
            where _part = parts.number and source_id = {{ source_id }}
            offset 0
        ) as points
    )
{%- endmacro %}


{# Adds up rows that have seconds, metres and is_parked. #}
{% macro time_and_distance() -%}
    sum(seconds) as vehicle_seconds,
    sum(metres) as vehicle_metres,
    sum(seconds) filter (where is_parked) as parked_seconds,
    sum(seconds) filter (where not is_parked) as traffic_seconds,
    sum(metres) filter (where not is_parked) as traffic_metres
{%- endmacro %}


{# The columns of time_and_distance, with 0 where there was no vehicle. #}
{% macro time_and_distance_or_zero() -%}
    coalesce(vehicle_seconds, 0) as vehicle_seconds,
    coalesce(vehicle_metres, 0) as vehicle_metres,
    coalesce(parked_seconds, 0) as parked_seconds,
    coalesce(traffic_seconds, 0) as traffic_seconds,
    coalesce(traffic_metres, 0) as traffic_metres
{%- endmacro %}


{# Edie's definitions: the time spent and the distance covered, over the time observed. #}
{% macro edie(seconds='traffic_seconds', metres='traffic_metres') -%}
    coalesce({{ seconds }}, 0) / observed_s as accumulation,
    3.6 * coalesce({{ metres }}, 0) / observed_s as production_vkm_h,
    {{ speed_kmh(metres, seconds) }} as speed_kmh
{%- endmacro %}


{# A pre-hook for models that pick some seconds' points. PostgreSQL cannot tell how many that will
   be, and might sort all points, or look through them once for each second. #}
{% macro hash_joins_only() -%}
    set local enable_nestloop = off; set local enable_mergejoin = off;
    set local max_parallel_workers_per_gather = 0
{%- endmacro %}


{# Adds up the types of one minute, which share its observed_s. #}
{% macro sums_over_types() -%}
    sum(vehicle_seconds) as vehicle_seconds,
    sum(vehicle_metres) as vehicle_metres,
    sum(parked_seconds) as parked_seconds,
    sum(traffic_seconds) as traffic_seconds,
    sum(traffic_metres) as traffic_metres,
    {{ edie('sum(traffic_seconds)', 'sum(traffic_metres)') }}
{%- endmacro %}


{% macro is_standing() -%}
    speed_ms < {{ var('pneuma_stop_speed_kmh') }}::double precision / 3.6
{%- endmacro %}
