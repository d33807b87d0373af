title: Air quality
about: Particles and weather at one Estonian station. Click a month or a weekday in the table to filter the rest.
credit: "Data: Estonian Environmental Research Centre."
if_empty: No results? Load readings with `wayhouse load air --station 8 --months 2024`. Not every station measures everything.

filters:
  Station: {kind: one, from: air_station_choices, column: station, sort_by: Fullest first}
  Period: {kind: period}

colors:
  {PM10: "#0072B2", PM2.5: "#0072B2", EU limit: "#D55E00", EU limit from 2030: "#E69F00",
   WHO guideline: "#009E73", Days over the EU limit: "#D55E00", Days over the 2030 limit: "#E69F00",
   Wind speed (m/s): "#0072B2"}

cross_filters: true

rows:
  - {height: 18, widths: {pm10: 3, pm25: 3, over_limit: 3, temperature: 3}}
  - {height: 48, widths: {daily_pm10: 6, daily_pm25: 6}}
  - {height: 62, widths: {particles: 7, exceedances: 5}}
  - {height: 48, widths: {temperatures: 7, winds: 5}}
  - {height: 48, widths: {verdicts: 12}}

datasets:
  air_station_choices:
    metrics:
      Fullest first: -sum(hours)
  air_daily:
    time: day
    labels:
      # Superset sorts names as text. Spaces of no width put them in calendar order.
      Month: repeat(chr(8203), month_number::int) || month_name
      Weekday: repeat(chr(8203), weekday::int) || weekday_name
    metrics:
      Mean: &mean sum(value_sum) / nullif(sum(hours), 0)
      PM10: sum(value_sum) FILTER (WHERE indicator = 'PM10') / sum(hours) FILTER (WHERE indicator = 'PM10')
      PM2.5: sum(value_sum) FILTER (WHERE indicator = 'PM2.5') / sum(hours) FILTER (WHERE indicator = 'PM2.5')
      Wind speed (m/s): *mean
      EU limit: max(eu_limit)
      EU limit from 2030: max(eu_2030_limit)
      WHO guideline: max(who_limit)
      Days over the EU limit: sum((mean > eu_limit)::int)
      Days over the 2030 limit: sum((mean > eu_2030_limit)::int)
  air_exceedances: {}

charts:
  pm10: &headline
    title: Mean PM10
    kind: number
    from: air_daily
    metric: PM10
    y_axis_format: .1f
    subtitle: µg/m³
  pm25: {<<: *headline, title: Mean PM2.5, metric: PM2.5}
  over_limit:
    title: PM10 over the limit
    kind: number
    from: air_daily
    where: [indicator = 'PM10']
    metric: Days over the EU limit
    subtitle: days above the EU limit
  temperature:
    {<<: *headline, title: Mean temperature, where: [indicator = 'TEMP'], metric: Mean, subtitle: °C}

  daily_pm10: &daily
    title: Daily mean PM10 against the limits
    kind: lines
    from: air_daily
    where: [indicator = 'PM10', mean IS NOT NULL]
    x_axis: day
    metrics: [PM10, EU limit, EU limit from 2030]
    y_axis_title: µg/m³
    y_axis_bounds: [0, null]
    truncateYAxis: true
    xAxisLabelRotation: 45
  daily_pm25:
    <<: *daily
    title: Daily mean PM2.5 against the limits
    where: [indicator = 'PM2.5', mean IS NOT NULL]
    metrics: [PM2.5, EU limit from 2030, WHO guideline]

  particles:
    title: Mean particles by month and weekday (µg/m³)
    kind: pivot
    from: air_daily
    where: ["indicator IN ('PM10', 'PM2.5')"]
    groupbyRows: [Month]
    groupbyColumns: [Weekday]
    metrics: [PM10, PM2.5]
    conditional_formatting:
      - {column: PM10, operator: None, colorScheme: "#E69F00"}
      - {column: PM2.5, operator: None, colorScheme: "#56B4E9"}
  exceedances:
    title: Days with PM10 over the daily limit, by year
    kind: bars
    from: air_daily
    where: [indicator = 'PM10']
    x_axis: year
    metrics: [Days over the EU limit, Days over the 2030 limit]
    show_value: true
    legendOrientation: bottom
    legendType: plain
    y_axis_format: ~g
    y_axis_title: Days

  temperatures:
    title: Daily mean temperature by month
    kind: boxes
    from: air_daily
    where: [indicator = 'TEMP', mean IS NOT NULL]
    columns: [day, station_id]
    groupby: [Month]
    metrics: [Mean]
    y_axis_title: °C
  winds:
    title: Mean wind speed by month
    kind: bars
    from: air_daily
    where: [indicator = 'WS10']
    x_axis: Month
    metrics: [Wind speed (m/s)]
    show_legend: false
    y_axis_format: .1f
    y_axis_title: m/s

  verdicts:
    title: Each pollutant against the EU's limits, for whole years whatever the period
    kind: table
    from: air_exceedances
    where: [standard = 'EU']
    query_mode: raw
    all_columns: [year, indicator, period, limit_value, exceedances, mean_exceedances, allowed, annual_mean, coverage, verdict]
    order_by_cols: ['["year", false]', '["indicator", true]', '["period", true]']
    column_config:
      year: {customColumnName: Year, d3NumberFormat: d}
      indicator: {customColumnName: Pollutant}
      period: {customColumnName: Averaged over}
      limit_value: {customColumnName: "Limit (µg/m³, CO mg/m³)"}
      exceedances: {customColumnName: Times over it}
      mean_exceedances: {customColumnName: As judged (ozone over 3 years), d3NumberFormat: .1~f}
      allowed: {customColumnName: Times allowed}
      annual_mean: {customColumnName: Annual mean, d3NumberFormat: .1f}
      coverage: {customColumnName: Share of the year measured, d3NumberFormat: .0%}
      verdict: {customColumnName: Verdict}
