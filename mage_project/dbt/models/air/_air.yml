models:
  - name: stg_air_readings
    description: One hourly value as one source reports it, unless it stands for a missing one.
    columns:
      - &source_id {name: source_id, description: "The source, in marts.loads."}
      - &station_id {name: station_id, description: The station; 8 is Tartu.}
      - &indicator {name: indicator, description: "PM10, PM2.5, O3, NO2, SO2, CO, TEMP, WS10, WD10, ..."}
      - {name: indicator_id, description: The service's id for it; NULL from CSV.}
      - &measured_at {name: measured_at, description: The hour.}
      - &day {name: day, description: The day in Tallinn.}
      - &month {name: month, description: First day of the month in Tallinn.}
      - &value
        name: value
        description: Pollutants in µg/m³ (CO in mg/m³), TEMP in °C, WS10 in m/s, WD10 in degrees.

  - name: int_air_source_months
    description: One month of one station that the readings of one source bear on.
    columns: [*source_id, *station_id, *month]

  - name: int_air_months
    description: One source, of readings or of names, that feeds one month of one station.
    columns:
      - *station_id
      - *month
      - &year {name: year, description: The year.}
      - *source_id

  - name: air_stations
    description: One station that is in a catalogue or has readings.
    columns:
      - {<<: *station_id, data_tests: [unique]}
      - &station {name: station, description: "Its name and id: Tartu (8), or Station 8 with no catalogue."}
      - {name: kind, description: "URBAN, BACKGROUND or INDUSTRY."}
      - {name: lat, description: Latitude.}
      - {name: lon, description: Longitude.}

  - name: air_readings
    description: >
      One indicator at one station in one hour. Of several sources, the last to be loaded counts.
      Zeros that stand for missing values are left out.
    data_tests:
      - key: {name: air_readings_key, arguments: {columns: [station_id, indicator, measured_at]}}
    columns:
      - *source_id
      - <<: *station_id
        data_tests:
          - relationships:
              name: air_readings_have_their_station
              arguments: {to: ref('air_stations'), field: station_id}
      - *indicator
      - *measured_at
      - *day
      - *month
      - *value

  - name: air_ozone_8h
    description: One running 8-hour mean of ozone that has air_hours_for_8_hours values.
    data_tests:
      - key: {name: air_ozone_8h_key, arguments: {columns: [station_id, measured_at]}}
    columns:
      - *station_id
      - *month
      - *day
      - {name: measured_at, description: The last of its eight hours.}
      - {name: mean_8h, description: In µg/m³.}
      - &hours {name: hours, description: Hourly values that it has.}

  - name: air_daily
    description: One indicator at one station on one day in Tallinn.
    data_tests:
      - key: {name: air_daily_key, arguments: {columns: [station_id, indicator, day]}}
    columns:
      - *station_id
      - *station
      - *indicator
      - *day
      - *month
      - *year
      - &month_number {name: month_number, description: 1 to 12.}
      - &month_name {name: month_name, description: Jan to Dec.}
      - &weekday {name: weekday, description: "1 is Monday, 7 Sunday."}
      - &weekday_name {name: weekday_name, description: Mon to Sun.}
      - name: mean
        description: NULL under air_hours_for_a_day values. Wind directions are averaged on the circle.
      - *hours
      - &value_sum
        name: value_sum
        description: Their sum; NULL for directions. The mean of any rows is sum(value_sum) / sum(hours).
      - &coverage {name: coverage, description: "The share of its hours that have a value, 0 to 1."}
      - {name: minimum, description: The lowest hourly value.}
      - {name: maximum, description: The highest hourly value.}
      - name: max_8h_mean
        description: Ozone's highest 8-hour mean; NULL if under air_hours_for_a_day end on this day.
      - {name: eu_limit, description: "Today's EU limit for the mean, or for ozone's max_8h_mean."}
      - {name: eu_2030_limit, description: That of the EU from 2030.}
      - {name: who_limit, description: That of the WHO.}

  - name: air_monthly
    description: One indicator, other than a wind direction, at one station in one month.
    data_tests:
      - key: {name: air_monthly_key, arguments: {columns: [station_id, indicator, month]}}
    columns:
      - *station_id
      - *station
      - *indicator
      - *month
      - *year
      - *month_number
      - *month_name
      - &mean {name: mean, description: "Mean of the hourly values, however few."}
      - *hours
      - *value_sum
      - *coverage

  - name: air_month_weekday
    description: One indicator, other than a wind direction, at one station on one month's Mondays, Tuesdays, ...
    data_tests:
      - key:
          name: air_month_weekday_key
          arguments: {columns: [station_id, indicator, month, weekday]}
    columns: [
      *station_id, *station, *indicator, *month, *year, *month_number, *month_name,
      *weekday, *weekday_name, *mean, *hours, *value_sum,
    ]

  - name: air_wind
    description: "The wind from one direction at one station in one month: a petal of the wind rose."
    data_tests:
      - key: {name: air_wind_key, arguments: {columns: [station_id, month, direction]}}
    columns:
      - *station_id
      - *station
      - *month
      - {name: direction, description: "N, NE, ... NW; Calm under air_calm_ms; or Unknown."}
      - {name: direction_deg, description: "0 for N, 45 for NE, and so on."}
      - *hours
      - {name: speed_sum, description: Sum of their speeds.}
      - {name: mean_speed_ms, description: speed_sum / hours.}

  - name: air_exceedances
    description: One limit of air_limits, judged for one station and year.
    data_tests:
      - key:
          name: air_exceedances_key
          arguments: {columns: [station_id, year, indicator, standard, period]}
    columns:
      - *station_id
      - *station
      - *year
      - {name: year_start, description: Its first day.}
      - *indicator
      - {name: standard, description: "EU, EU 2030 or WHO 2021."}
      - {name: period, description: "What the limit applies to: hour, 8 hours, day or year."}
      - {name: limit_value, description: In µg/m³.}
      - {name: allowed, description: Exceedances allowed in a year.}
      - name: exceedances
        description: Hours or days over the limit. For a year's mean 1 or 0, or NULL if too little is known.
      - {name: annual_mean, description: "Mean of the year's hourly values, however few."}
      - {name: coverage, description: The share of the year's hours or days that could be judged.}
      - name: verdict
        description: exceeded; else insufficient data under air_coverage_for_a_year; else compliant.
