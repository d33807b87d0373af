unit_tests:
  - name: a_missing_zero_is_no_reading_and_days_are_tallinns
    model: stg_air_readings
    given:
      - input: source('raw', 'air_readings')
        format: csv
        rows: |
          station_id,indicator,measured_at,value,is_missing
          8,SO2,2024-06-30 20:00Z,0,false
          8,SO2,2024-06-30 21:00Z,1.5,false
          8,SO2,2024-06-30 22:00Z,0,true
    expect:
      format: csv
      rows: |
        day,month,value
        2024-06-30,2024-06-01,0
        2024-07-01,2024-07-01,1.5

  - name: a_day_needs_18_hours_and_directions_weigh_by_speed
    model: int_air_days
    overrides: {vars: {air_hours_for_a_day: 18}}
    given:
      - {input: ref('int_air_source_months'), rows: [{station_id: 8, month: 2024-10-01}]}
      - {input: ref('int_air_8h_means'), rows: []}
      - input: ref('air_readings')
        format: sql
        rows: |
          select
              8 as station_id, date '2024-10-01' as month, indicator, day::date, value::float8,
              day::date + hour * interval '1 hour' as measured_at, '' as unit, false as is_converted
          from (values
              ('PM10', '2024-10-26', 0, 16, 50.0),
              ('PM10', '2024-10-27', 0, 9, 49.9), ('PM10', '2024-10-27', 10, 19, 50.1),
              ('WD10', '2024-10-26', 0, 8, 350), ('WD10', '2024-10-26', 9, 17, 30),
              ('WD10', '2024-10-27', 0, 17, 90), ('WD10', '2024-10-27', 18, 23, 270),
              ('WS10', '2024-10-27', 0, 17, 1), ('WS10', '2024-10-27', 18, 23, 9),
              ('WD10', '2024-10-28', 0, 23, 90), ('WS10', '2024-10-28', 0, 23, 0)
          ) as runs (indicator, day, first_hour, last_hour, value),
              generate_series(first_hour, last_hour) as hour
    expect:
      format: csv
      rows: |
        indicator,day,mean,hours
        PM10,2024-10-26,,17
        PM10,2024-10-27,50,20
        WD10,2024-10-26,10,18
        WD10,2024-10-27,270,24
        WS10,2024-10-27,3,24
        WD10,2024-10-28,,24
        WS10,2024-10-28,0,24

  - name: an_8_hour_mean_needs_six_values_of_any_month
    model: int_air_8h_means
    overrides: {vars: {air_hours_for_8_hours: 6}}
    given:
      - {input: ref('int_air_source_months'), rows: [{station_id: 8, month: 2024-02-01}]}
      - {input: ref('air_limits'), rows: []}
      - input: ref('air_readings')
        format: csv
        rows: |
          station_id,indicator,month,measured_at,value
          8,O3,2024-01-01,2024-01-31 18:00+02,10
          8,O3,2024-01-01,2024-01-31 19:00+02,20
          8,O3,2024-01-01,2024-01-31 20:00+02,30
          8,O3,2024-01-01,2024-01-31 21:00+02,40
          8,O3,2024-01-01,2024-01-31 22:00+02,50
          8,O3,2024-01-01,2024-01-31 23:00+02,60
          8,O3,2024-02-01,2024-02-01 01:00+02,70
    expect:
      format: csv
      rows: |
        measured_at,mean_8h,hours
        2024-02-01 00:00+02,35,6
        2024-02-01 01:00+02,40,7
        2024-02-01 02:00+02,45,6
