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

  - name: a_day_needs_18_hours_and_directions_go_round
    model: air_daily
    overrides: {vars: {air_hours_for_a_day: 18}}
    given:
      - {input: ref('air_stations'), rows: [{station_id: 8}]}
      - {input: ref('air_limits'), rows: []}
      - {input: ref('air_ozone_8h'), rows: []}
      - input: ref('air_readings')
        format: sql
        rows: |
          select 8 as station_id, date '2024-10-01' as month, indicator, day::date, value::float8
          from (values
              ('PM10', '2024-10-26', 17, 50.0),
              ('PM10', '2024-10-27', 10, 49.9), ('PM10', '2024-10-27', 10, 50.1),
              ('WD10', '2024-10-26', 9, 350), ('WD10', '2024-10-26', 9, 30)
          ) as runs (indicator, day, hours, value), generate_series(1, hours)
    expect:
      format: csv
      rows: |
        indicator,day,mean,hours,coverage
        PM10,2024-10-26,,17,0.7083333333333334
        PM10,2024-10-27,50,20,0.8
        WD10,2024-10-26,10,18,0.75

  - name: an_8_hour_mean_needs_six_values_of_any_month
    model: air_ozone_8h
    overrides: {vars: {air_hours_for_8_hours: 6}}
    given:
      - {input: ref('int_air_source_months'), rows: [{station_id: 8, month: 2024-02-01}]}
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

  - name: too_few_days_can_exceed_a_limit_but_never_comply
    model: air_exceedances
    overrides: {vars: {air_coverage_for_a_year: 0.85}}
    given:
      - {input: ref('air_readings'), rows: []}
      - input: ref('air_limits')
        format: csv
        rows: |
          indicator,period,limit_value,allowed
          PM10,day,50,35
          PM10,year,40,0
      - input: ref('air_daily')
        format: sql
        rows: |
          select
              8 as station_id, 'Tartu' as station, 'PM10' as indicator, year, mean::float8,
              24 as hours, 24.0 * mean as value_sum, null::float8 as max_8h_mean
          from (values (2021, 35, 51), (2021, 330, 50), (2022, 36, 51), (2023, 100, 10))
              as runs (year, days, mean), generate_series(1, days)
    expect:
      format: csv
      rows: |
        year,period,exceedances,verdict
        2021,day,35,compliant
        2021,year,1,exceeded
        2022,day,36,exceeded
        2022,year,,insufficient data
        2023,day,0,insufficient data
        2023,year,,insufficient data
