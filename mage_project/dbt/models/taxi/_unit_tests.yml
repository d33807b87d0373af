unit_tests:
  - name: durations_are_right_across_clock_changes_or_unknown
    model: stg_taxi_services
    given:
      - input: ref('int_taxi_zone_strips')
        format: sql
        rows: select array[0]::double precision[] as starts, array[0]::smallint[] as zone_ids
      - {input: "source('raw', 'yellow_trips')", rows: []}
      - {input: "source('raw', 'green_trips')", rows: []}
      - {input: "source('raw', 'fhv_trips')", rows: []}
      - input: source('raw', 'fhvhv_trips')
        format: csv
        rows: |
          pickup_zone_id,pickup_at,dropoff_at,duration_s
          1,2024-03-10 01:50,2024-03-10 03:10,
          2,2024-03-10 02:30,2024-03-10 03:40,
          3,2024-11-03 00:50,2024-11-03 02:10,
          4,2024-11-03 01:50,2024-11-03 01:10,
          5,2024-11-03 01:50,2024-11-03 01:10,1200
          6,2024-11-02 23:50,2024-11-03 00:10,
          7,2024-11-10 01:50,2024-11-10 02:10,
          8,2024-11-04 12:00,,
    expect:
      format: csv
      rows: |
        pickup_zone_id,duration_s
        1,1200
        2,
        3,8400
        4,
        5,1200
        6,1200
        7,1200
        8,

  - name: odd_trips_are_flagged_and_only_zero_passengers_are_left_out
    model: stg_taxi_trips
    overrides: &thresholds
      vars: {taxi_longest_trip_h: 6, taxi_longest_trip_mi: 200, taxi_highest_total: 1000, taxi_highest_mph: 80}
    given:
      - &january
        input: ref('stg_taxi_sources')
        format: sql
        rows: select 1 as source_id, date '2024-01-01' as main_month, array[date '2024-01-01'] as months
      - input: ref('stg_taxi_services')
        format: csv
        rows: |
          source_id,service,pickup_at,duration_s,passenger_count,distance_mi,total_amount
          1,green,2024-01-31 23:55,600,,2,13.899999
          1,green,2024-01-05 10:00,600,0,2,10
          1,green,2008-12-31 10:00,600,1,205654,11
          1,green,2024-01-05 10:00,31400000000,1,2,-12
          1,green,,,1,,
    expect:
      format: csv
      rows: |
        month,total_cents,is_counted,has_stray_date,has_odd_duration,has_odd_distance,has_odd_amount
        2024-01-01,1390,true,false,false,false,false
        2024-01-01,1000,false,false,false,false,false
        2024-01-01,1100,true,true,false,true,false
        2024-01-01,-1200,true,false,true,false,true
        2024-01-01,,true,true,false,false,false

  - name: a_speed_is_odd_if_its_length_and_duration_are_not
    model: stg_taxi_trips
    overrides: *thresholds
    given:
      - *january
      - input: ref('stg_taxi_services')
        format: csv
        rows: |
          duration_s,distance_mi
          3600,80
          3600,81
          3600,205654
          0,2
          600,0
    expect:
      format: csv
      rows: |
        distance_mi,has_odd_speed,has_zero_distance
        80,false,false
        81,true,false
        205654,false,false
        2,false,false
        0,false,true

  - name: travel_time_percentiles_pass_over_odd_durations
    model: int_taxi_routes
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          is_counted,duration_s,has_odd_duration,has_odd_speed
          true,600,false,false
          true,1200,false,false
          true,1800,false,false
          true,86000,true,false
          true,4,false,true
          false,60,false,false
    expect:
      rows:
        - {trips: 5, timed_trips: 3, minutes_p10: 12, minutes_p50: 20, minutes_p90: 28}

  - name: fare_percentiles_lie_between_neighbouring_trips
    model: taxi_fares
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          is_counted,fare_cents,has_odd_amount,payment_type
          true,1000,false,1
          true,1000,false,2
          true,2000,false,0
          true,4000,false,
          true,500000,true,1
    expect:
      rows:
        - {fare_p10: "10.00", fare_p25: "10.00", fare_p50: "15.00", fare_p75: "25.00", fare_p90: "34.00",
           recorded_fare_p50: "10.00", unrecorded_fare_p50: "30.00"}

  - name: tips_are_counted_for_cards_only
    model: int_taxi_tallies
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          payment_type,fare_cents,tip_cents
          1,1000,200
          1,3000,0
          1,3000,
          1,-1000,0
          2,2000,0
    expect:
      format: csv
      rows: |
        payment_type,shows_tip,trips,fare_cents
        1,true,2,4000
        1,false,2,2000
        2,false,1,2000

  - name: a_refund_cancels_a_ride_with_its_times_zones_and_total
    model: int_taxi_refunds
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          source_id,is_metered,is_counted,pickup_at,dropoff_at,route_id,total_cents,is_negative
          1,true,true,2015-01-05 10:00,2015-01-05 10:10,0,900,false
          1,true,true,2015-01-05 10:00,2015-01-05 10:10,0,900,false
          1,true,true,2015-01-05 10:00,2015-01-05 10:10,0,-900,true
          1,true,true,2015-01-05 10:00,2015-01-05 10:10,0,-800,true
          1,true,true,2015-01-05 10:00,2015-01-05 10:10,7,-900,true
          2,true,true,2015-01-05 10:00,2015-01-05 10:10,0,-900,true
    expect:
      rows:
        - {source_id: 1, route_id: 0, charged_cents: 900, refunds: 1}
