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
      - {name: value, description: As sent.}
      - {name: unit, description: "What it was sent in, if that was stored."}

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
      - name: value
        description: >
          Pollutants in µg/m³ (CO in mg/m³), TEMP in °C, WS10 in m/s, WD10 in degrees. As sent
          where unit is NULL.
      - &unit {name: unit, description: The unit of the values; NULL if that of any is not known.}
      - {name: is_converted, description: Whether it was multiplied by a factor of air_conversions.}
      - {name: sent_value, description: The value as sent.}
      - {name: sent_unit, description: "What that is taken to be in, such as ppb; NULL if not known."}
      - &local_hour {name: local_hour, description: "The hour on Tallinn's clock, 0 to 23."}

  - name: air_hourly
    description: One hour in which a station measured any of these nine, under openair's names.
    columns:
      - *station_id
      - *station
      - {name: site, description: "The same as station, under the name that openair groups by."}
      - {name: date, description: "The hour, as an instant."}
      - {name: no2, description: In µg/m³.}
      - {name: o3, description: In µg/m³.}
      - {name: pm10, description: In µg/m³.}
      - {name: pm25, description: PM2.5 in µg/m³.}
      - {name: so2, description: In µg/m³.}
      - {name: co, description: In mg/m³; as sent where has_unknown_unit.}
      - {name: ws, description: "Wind speed at 10 m, in m/s."}
      - {name: wd, description: "Where the wind at 10 m comes from, in degrees from north."}
      - {name: temp, description: In °C.}
      - {name: local_day, description: The day in Tallinn.}
      - *local_hour
      - {name: is_converted, description: Whether a gas of this row was converted from ppb.}
      - {name: has_unknown_unit, description: "Whether a value is in an unknown unit, as the service's CO is."}

  - name: int_air_8h_means
    description: One running 8-hour mean, of ozone or CO, that has air_hours_for_8_hours values.
    data_tests:
      - key: {name: air_8h_means_key, arguments: {columns: [station_id, indicator, measured_at]}}
    columns:
      - *station_id
      - *month
      - *indicator
      - *day
      - &last_hour {name: measured_at, description: The last of its eight hours.}
      - &mean_8h {name: mean_8h, description: In µg/m³ (CO in mg/m³).}
      - &hours {name: hours, description: Hourly values that it has.}
      - &converted {name: converted_hours, description: Those of them that were converted from ppb.}

  - name: air_ozone_8h
    description: One running 8-hour mean of ozone that has air_hours_for_8_hours values.
    columns: [*station_id, *month, *day, *last_hour, *mean_8h, *hours, *converted]

  - name: int_air_days
    description: The rows of air_daily that have values.
    data_tests:
      - key: {name: air_daily_key, arguments: {columns: [station_id, indicator, day]}}
    columns:
      - *station_id
      - *month
      - *indicator
      - *day
      - &daily_mean
        name: mean
        description: >
          NULL under air_hours_for_a_day values. Wind directions are averaged on the circle, and
          weighted by speed.
      - *hours
      - &value_sum
        name: value_sum
        description: Their sum; NULL for directions. The mean of any rows is sum(value_sum) / sum(hours).
      - &minimum {name: minimum, description: The lowest hourly value.}
      - &maximum {name: maximum, description: The highest hourly value.}
      - &daily_8h
        name: max_8h_mean
        description: The highest 8-hour mean of ozone or CO; NULL if under air_hours_for_a_day end on this day.
      - *unit
      - *converted

  - name: air_daily
    description: >
      One indicator at one station on one day in Tallinn. A day with no values has a row too, from
      the station's first month to its last, in each year that has the indicator.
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
      - *daily_mean
      - *hours
      - *value_sum
      - &coverage {name: coverage, description: "Data capture: the share of its hours that have a value, 0 to 1."}
      - *minimum
      - *maximum
      - *daily_8h
      - name: eu_limit
        description: Today's EU limit for the mean, or for ozone's max_8h_mean; NULL in an unknown unit.
      - {name: eu_2030_limit, description: That of the EU from 2030.}
      - {name: who_limit, description: That of the WHO.}
      - *unit
      - *converted

  - name: air_monthly
    description: One indicator, other than a wind direction, at one station in one month.
    columns:
      - *station_id
      - *station
      - *indicator
      - *month
      - *year
      - *month_number
      - *month_name
      - &mean {name: mean, description: Mean of the hourly values; NULL under air_coverage_for_a_mean.}
      - *hours
      - *value_sum
      - *coverage
      - *unit
      - *converted

  - name: air_yearly
    description: >
      One indicator, other than a wind direction, at one station in one year. The mean and the
      percentiles need air_coverage_for_a_mean; the maxima are of whatever was measured.
    data_tests:
      - key: {name: air_yearly_key, arguments: {columns: [station_id, indicator, year]}}
    columns:
      - *station_id
      - *station
      - *indicator
      - *year
      - *unit
      - *hours
      - *converted
      - *coverage
      - *value_sum
      - *mean
      - *minimum
      - {name: p50, description: Median of the hourly values.}
      - {name: p95, description: Their 95th percentile.}
      - {name: p98, description: Their 98th percentile.}
      - {name: p99, description: Their 99th percentile.}
      - *maximum
      - {name: days, description: Days that have a mean.}
      - {name: daily_p99, description: The 99th percentile of those means.}
      - {name: max_daily_mean, description: The highest of them.}
      - {name: max_8h_mean, description: The highest max_8h_mean of air_daily.}
      - &peak_season
        name: peak_season_mean
        description: >
          Ozone's mean max_8h_mean over the year's highest six months in a row, of those that have
          it for air_coverage_for_a_mean of their days.

  - name: air_month_weekday
    description: One indicator, other than a wind direction, at one station on one month's Mondays, Tuesdays, ...
    columns: [
      *station_id, *station, *indicator, *month, *year, *month_number, *month_name,
      *weekday, *weekday_name, *mean, *hours, *value_sum, *coverage, *unit, *converted,
    ]

  - name: air_profile
    description: >
      One indicator, other than a wind direction, at one station in one month, on one weekday at
      one local hour. Group by any of these, and take sum(value_sum) / sum(hours).
    columns: [
      *station_id, *station, *indicator, *month, *year, *month_number, *month_name,
      *weekday, *weekday_name, *local_hour, *hours, *value_sum, *unit, *converted,
    ]

  - name: air_wind_rose
    description: The wind from one direction in one speed band, at one station in one month.
    data_tests:
      - key:
          name: air_wind_rose_key
          arguments: {columns: [station_id, month, direction, speed_band]}
    columns:
      - *station_id
      - *station
      - *month
      - &direction {name: direction, description: "N, NE, ... NW; Calm under air_calm_ms; or Unknown."}
      - &degrees {name: direction_deg, description: "0 for N, 45 for NE, and so on."}
      - &band {name: speed_band, description: "In m/s, such as 2 to 4, which has 2 but not 4."}
      - &speed_from {name: speed_from_ms, description: "The band's lowest speed, to sort by."}
      - *hours
      - &speed_sum {name: speed_sum, description: Sum of their speeds.}

  - name: air_wind
    description: The wind from one direction at one station in one month, at any speed.
    columns:
      - *station_id
      - *station
      - *month
      - *direction
      - *degrees
      - *hours
      - *speed_sum
      - {name: mean_speed_ms, description: speed_sum / hours.}

  - name: air_pollution_rose
    description: >
      One indicator at one station in one month, in the hours when the station's own wind came from
      one direction in one speed band.
    columns: [
      *station_id, *station, *indicator, *month, *direction, *degrees, *band, *speed_from,
      *hours, *value_sum, *maximum, *unit, *converted,
    ]

  - name: air_trend
    description: >
      The trend in the monthly means of one indicator at one station, by the seasonal Sen slope.
      Months in an unknown unit make a row of their own.
    columns:
      - *station_id
      - *station
      - *indicator
      - *unit
      - {name: first_month, description: The first month that has a mean.}
      - {name: last_month, description: The last.}
      - {name: months, description: The months that have a mean.}
      - {name: converted_months, description: Those of them with values converted from ppb.}
      - {name: slope, description: The change in a year; NULL under air_months_for_a_trend.}
      - {name: slope_low, description: Lower end of its 95% confidence interval.}
      - {name: slope_high, description: Upper end of that interval.}
      - name: trend
        description: rising or falling if the interval leaves out zero; else no clear trend, or insufficient data.

  - name: int_air_limit_years
    description: How often one limit of air_limits was exceeded at one station in one year.
    data_tests:
      - key:
          name: air_exceedances_key
          arguments: {columns: [station_id, year, indicator, standard, period]}
    columns:
      - *station_id
      - *year
      - *indicator
      - &standard {name: standard, description: "EU, EU 2030 or WHO 2021."}
      - &period {name: period, description: "What the limit applies to: hour, 8 hours, day, peak season or year."}
      - &judged {name: coverage, description: The share of the year's hours or days that could be judged.}
      - &exceedances
        name: exceedances
        description: >
          This year's hours or days over the limit, unrounded. For a year's or a season's mean 1 or
          0. NULL if too little is known, or not the unit.

  - name: air_exceedances
    description: One limit of air_limits, judged for one station and year.
    columns:
      - *station_id
      - *station
      - *year
      - {name: year_start, description: Its first day.}
      - *indicator
      - *standard
      - *period
      - {name: limit_value, description: In µg/m³ (CO in mg/m³).}
      - {name: allowed, description: Exceedances allowed in a year.}
      - *exceedances
      - {name: annual_mean, description: Mean of the year's hourly values; NULL under air_coverage_for_a_mean.}
      - *judged
      - name: verdict
        description: unknown unit; else exceeded; else insufficient data under air_coverage_for_a_year; else compliant.
      - name: mean_exceedances
        description: The mean of exceedances over years_averaged, which is what is held against allowed.
      - name: years_averaged
        description: Years with air_coverage_for_a_year, among the last three for the EU's ozone, else this one.
      - *peak_season
      - *unit
      - *converted
