unit_tests:
  - name: durations_are_right_across_clock_changes_or_unknown
    model: stg_taxi_trips
    overrides: &thresholds
      vars: {taxi_longest_trip_h: 6, taxi_longest_trip_mi: 200, taxi_highest_total: 1000}
    given:
      - &january
        input: ref('stg_taxi_sources')
        format: sql
        rows: select 1 as source_id, date '2024-01-01' as main_month, array[date '2024-01-01'] as months
      - input: ref('stg_taxi_services')
        format: csv
        rows: |
          pickup_zone_id,pickup_at,dropoff_at,reported_duration_s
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
    overrides: *thresholds
    given:
      - *january
      - input: ref('stg_taxi_services')
        format: csv
        rows: |
          source_id,service,pickup_at,dropoff_at,passenger_count,distance_mi,total_amount
          1,green,2024-01-31 23:55,2024-02-01 00:05,,2,13.899999
          1,green,2024-01-05 10:00,2024-01-05 10:10,0,2,10
          1,green,2008-12-31 10:00,2008-12-31 10:10,1,205654,11
          1,green,2024-01-05 10:00,3019-01-05 10:10,1,2,-12
          1,green,,,1,,
    expect:
      format: csv
      rows: |
        month,total_amount,is_counted,has_stray_date,has_odd_duration,has_odd_distance,has_odd_amount
        2024-01-01,13.90,true,false,false,false,false
        2024-01-01,10.00,false,false,false,false,false
        2024-01-01,11.00,true,true,false,true,false
        2024-01-01,-12.00,true,false,true,false,true
        2024-01-01,,true,true,false,false,true

  - name: travel_time_percentiles_pass_over_odd_durations
    model: int_taxi_routes
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          is_counted,duration_s,has_odd_duration
          true,600,false
          true,1200,false
          true,1800,false
          true,86000,true
          false,60,false
    expect:
      rows:
        - {trips: 4, timed_trips: 3, minutes_p10: 12, minutes_p50: 20, minutes_p90: 28}

  - name: fare_percentiles_lie_between_neighbouring_trips
    model: taxi_fares
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          is_counted,fare_amount,has_odd_amount
          true,10,false
          true,10,false
          true,20,false
          true,40,false
          true,5000,true
    expect:
      rows:
        - {fare_p10: "10.00", fare_p25: "10.00", fare_p50: "15.00", fare_p75: "25.00", fare_p90: "34.00"}

  - name: tips_are_counted_for_cards_only
    model: int_taxi_payments
    given:
      - input: ref('stg_taxi_trips')
        format: csv
        rows: |
          is_metered,is_counted,payment_type,fare_amount,tip_amount,total_amount,has_odd_amount
          true,true,1,10,2,12,false
          true,true,1,30,3,33,false
          true,true,1,-10,0,-10,true
          true,true,2,20,0,20,false
    expect:
      format: csv
      rows: |
        payment_type,trips,revenue,card_trips,card_fares,card_tips
        1,3,35,2,40,5
        2,1,20,0,,
