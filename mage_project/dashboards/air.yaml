title: Air quality
about: Pollutants and weather at Estonian stations. Click a month or a weekday to filter the rest.
credit: "Data: Estonian Environmental Research Centre."
if_empty: No results? Load readings with `wayhouse load air --station 8 --months 2024`. Not every station measures everything.

filters:
  Station: {kind: one, from: air_station_choices, column: station, sort_by: Fullest first}
  Pollutant: {kind: one, from: air_pollutant_choices, column: indicator, sort_by: Rank}
  Period: {kind: period}

colors:
  {PM10: "#0072B2", PM2.5: "#0072B2", EU limit: "#D55E00", EU limit from 2030: "#E69F00",
   WHO guideline: "#009E73", Days over the EU limit: "#D55E00", Days over the 2030 limit: "#E69F00",
   Wind speed (m/s): "#0072B2", Mean: "#0072B2", Monday to Friday: "#0072B2", Weekend: "#E69F00"}

cross_filters: true

rows:
  - {height: 18, widths: {pm10: 3, pm25: 3, over_limit: 3, temperature: 3}}
  - {height: 48, widths: {daily_pm10: 6, daily_pm25: 6}}
  - {heading: "The chosen pollutant, in its unit", height: 44, widths: {profile: 4, by_month: 5, by_weekday: 3}}
  - {height: 62, widths: {particles: 7, pollution_rose: 5}}
  - {height: 48, widths: {monthly: 6, trends: 6}}
  - {heading: "The chosen pollutant at every station", height: 48, widths: {station_months: 6, station_hours: 6}}
  - {height: 34, widths: {stations: 12}}
  - {heading: Limits, height: 64, widths: {verdicts: 8, exceedances: 4}}
  - {heading: Weather, height: 56, widths: {wind_rose: 6, winds: 6}}
  - {height: 44, widths: {temperatures: 12}}

datasets:
  air_station_choices:
    metrics:
      Fullest first: -sum(hours)
  air_pollutant_choices:
    metrics:
      Rank: min(rank)
  air_daily:
    time: day
    labels: &calendar {Month: month_name, Weekday: weekday_name}
    metrics:
      Mean: &mean sum(value_sum) / nullif(sum(hours), 0)
      PM10: sum(value_sum) FILTER (WHERE indicator = 'PM10') / nullif(sum(hours) FILTER (WHERE indicator = 'PM10'), 0)
      PM2.5: sum(value_sum) FILTER (WHERE indicator = 'PM2.5') / nullif(sum(hours) FILTER (WHERE indicator = 'PM2.5'), 0)
      Wind speed (m/s): *mean
      EU limit: max(eu_limit)
      EU limit from 2030: max(eu_2030_limit)
      WHO guideline: max(who_limit)
      Days over the EU limit: sum((mean > eu_limit)::int)
      Days over the 2030 limit: sum((mean > eu_2030_limit)::int)
      Highest hour: max(maximum)
      Hours: sum(hours)
      Unit: CASE WHEN bool_and(unit IS NOT NULL) THEN min(unit) ELSE 'unknown' END
      First day: min(day)::text
      Last day: max(day)::text
      Month number: min(month_number)
      Weekday number: min(weekday)
      Mon: sum(value_sum) FILTER (WHERE weekday = 1) / nullif(sum(hours) FILTER (WHERE weekday = 1), 0)
      Tue: sum(value_sum) FILTER (WHERE weekday = 2) / nullif(sum(hours) FILTER (WHERE weekday = 2), 0)
      Wed: sum(value_sum) FILTER (WHERE weekday = 3) / nullif(sum(hours) FILTER (WHERE weekday = 3), 0)
      Thu: sum(value_sum) FILTER (WHERE weekday = 4) / nullif(sum(hours) FILTER (WHERE weekday = 4), 0)
      Fri: sum(value_sum) FILTER (WHERE weekday = 5) / nullif(sum(hours) FILTER (WHERE weekday = 5), 0)
      Sat: sum(value_sum) FILTER (WHERE weekday = 6) / nullif(sum(hours) FILTER (WHERE weekday = 6), 0)
      Sun: sum(value_sum) FILTER (WHERE weekday = 7) / nullif(sum(hours) FILTER (WHERE weekday = 7), 0)
  air_profile:
    time: month
    labels:
      <<: *calendar
      days: CASE WHEN weekday < 6 THEN 'Monday to Friday' ELSE 'Weekend' END
    metrics: {Mean: *mean}
  air_monthly:
    time: month
    labels: {Month: month_name}
    metrics: {Mean: *mean}
  air_pollution_rose:
    time: month
    labels: &month {Month: "to_char(month, 'Mon')"}
    metrics:
      N: sum(value_sum) FILTER (WHERE direction = 'N') / sum(hours) FILTER (WHERE direction = 'N')
      NE: sum(value_sum) FILTER (WHERE direction = 'NE') / sum(hours) FILTER (WHERE direction = 'NE')
      E: sum(value_sum) FILTER (WHERE direction = 'E') / sum(hours) FILTER (WHERE direction = 'E')
      SE: sum(value_sum) FILTER (WHERE direction = 'SE') / sum(hours) FILTER (WHERE direction = 'SE')
      S: sum(value_sum) FILTER (WHERE direction = 'S') / sum(hours) FILTER (WHERE direction = 'S')
      SW: sum(value_sum) FILTER (WHERE direction = 'SW') / sum(hours) FILTER (WHERE direction = 'SW')
      W: sum(value_sum) FILTER (WHERE direction = 'W') / sum(hours) FILTER (WHERE direction = 'W')
      NW: sum(value_sum) FILTER (WHERE direction = 'NW') / sum(hours) FILTER (WHERE direction = 'NW')
  air_wind_rose:
    time: month
    labels:
      <<: *month
      at_least: speed_from_ms || ' m/s or more'
    metrics:  # each band with the faster ones
      N: 100 * sum(sum(hours * (direction = 'N')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      NE: 100 * sum(sum(hours * (direction = 'NE')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      E: 100 * sum(sum(hours * (direction = 'E')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      SE: 100 * sum(sum(hours * (direction = 'SE')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      S: 100 * sum(sum(hours * (direction = 'S')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      SW: 100 * sum(sum(hours * (direction = 'SW')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      W: 100 * sum(sum(hours * (direction = 'W')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
      NW: 100 * sum(sum(hours * (direction = 'NW')::int)) OVER (ORDER BY min(speed_from_ms) DESC) / sum(sum(hours)) OVER ()
  air_trend: {}
  air_exceedances: {}

charts:
  pm10: &headline
    title: Mean PM10
    kind: number
    from: air_daily
    ignores: [Pollutant]
    metric: PM10
    y_axis_format: .1f
    subtitle: µg/m³
  pm25: {<<: *headline, title: Mean PM2.5, metric: PM2.5}
  over_limit:
    <<: *headline
    title: PM10 over the limit
    where: [indicator = 'PM10']
    metric: Days over the EU limit
    y_axis_format: ",d"
    subtitle: days above the EU limit
  temperature:
    {<<: *headline, title: Mean temperature, where: [indicator = 'TEMP'], metric: Mean, subtitle: °C}

  daily_pm10: &daily
    title: Daily mean PM10 against the limits
    kind: timeline
    from: air_daily
    ignores: [Pollutant]
    where: [indicator = 'PM10', mean IS NOT NULL]
    x_axis: day
    metrics: [PM10, EU limit, EU limit from 2030]
    y_axis_title: µg/m³
    y_axis_bounds: [0, null]
    truncateYAxis: true
  daily_pm25:
    <<: *daily
    title: Daily mean PM2.5 against the limits
    where: [indicator = 'PM2.5', mean IS NOT NULL]
    metrics: [PM2.5, EU limit from 2030, WHO guideline]

  profile: &profile
    title: Mean by hour of the day
    kind: lines
    from: air_profile
    x_axis: local_hour
    metrics: [Mean]
    groupby: [days]
    x_axis_title: Hour in Tallinn
    truncateXAxis: true
    xAxisBounds: [0, 23]
  by_month: &by_month
    title: Mean by month
    kind: columns
    from: air_daily
    where: [hours > 0]
    x_axis: Month
    metrics: [Mean]
    timeseries_limit_metric: Month number
    x_axis_sort: Month number
    xAxisLabelInterval: "0"
    y_axis_format: .3~r
  by_weekday:
    <<: *by_month
    title: Mean by weekday
    x_axis: Weekday
    timeseries_limit_metric: Weekday number
    x_axis_sort: Weekday number
  particles:
    title: Mean by month and weekday
    kind: table
    from: air_daily
    click: true
    where: [hours > 0]
    groupby: [Month]
    metrics: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
    timeseries_limit_metric: Month number
    order_desc: false
    show_cell_bars: true
    align_pn: true
    color_pn: false
    column_config:
      {Mon: &figure {d3NumberFormat: .1f, d3SmallNumberFormat: .2f}, Tue: *figure, Wed: *figure,
       Thu: *figure, Fri: *figure, Sat: *figure, Sun: *figure}
  pollution_rose:
    title: "Pollution rose: the mean by where the wind comes from"
    kind: rose
    from: air_pollution_rose
    groupby: [indicator]
  monthly: &monthly
    title: Monthly means
    kind: timeline
    from: air_monthly
    where: [mean IS NOT NULL]
    x_axis: month
    metrics: [Mean]
    groupby: [indicator]
    resample_rule: 1MS
    markerSize: 6
    x_axis_time_format: "%Y-%m"
    tooltipTimeFormat: "%Y-%m"
  trends:
    title: Every indicator's trend, over all its months
    kind: list
    from: air_trend
    ignores: [Pollutant, Period]
    all_columns: [indicator, unit, months, slope, slope_low, slope_high, trend]
    order_by_cols: ['["indicator", true]']
    include_search: false
    column_config:
      indicator: {customColumnName: Indicator}
      unit: {customColumnName: Unit}
      months: {customColumnName: Months}
      slope: &slope {customColumnName: Change a year, d3NumberFormat: +.2f, d3SmallNumberFormat: +.2f}
      slope_low: {<<: *slope, customColumnName: "95%: from"}
      slope_high: {<<: *slope, customColumnName: to}
      trend: {customColumnName: Trend}

  station_months: {<<: *monthly, title: Monthly means by station, ignores: [Station], groupby: [station]}
  station_hours: {<<: *profile, title: Mean by hour and station, ignores: [Station], groupby: [station]}
  stations:
    title: The stations side by side (choose a period that they share)
    kind: table
    from: air_daily
    ignores: [Station]
    where: [hours > 0]
    groupby: [station, indicator]
    metrics: [Mean, Highest hour, Unit, Hours, First day, Last day]
    column_config:
      station: {customColumnName: Station}
      indicator: {customColumnName: Pollutant}
      Mean: *figure
      Highest hour: *figure
      Hours: {d3NumberFormat: ",d"}

  verdicts:
    title: Every limit's verdict, for whole years whatever the period
    kind: list
    from: air_exceedances
    ignores: [Pollutant, Period]
    all_columns:
      [year, indicator, standard, period, limit_value, exceedances, mean_exceedances, allowed, annual_mean, coverage, verdict]
    order_by_cols: ['["year", false]', '["indicator", true]', '["standard", true]', '["period", true]']
    conditional_formatting:
      - {column: verdict, operator: "=", targetValue: exceeded, colorScheme: "#F4A582", useGradient: false}
    column_config:
      year: {customColumnName: Year, d3NumberFormat: d}
      indicator: {customColumnName: Pollutant}
      standard: {customColumnName: Standard}
      period: {customColumnName: Averaged over}
      limit_value: {customColumnName: "Limit (µg/m³, CO mg/m³)"}
      exceedances: {customColumnName: Times over it}
      mean_exceedances: {customColumnName: As judged (ozone over 3 years), d3NumberFormat: .1~f, d3SmallNumberFormat: .1~f}
      allowed: {customColumnName: Times allowed}
      annual_mean: {<<: *figure, customColumnName: Annual mean}
      coverage: {customColumnName: Share of the year measured, d3NumberFormat: .0%}
      verdict: {customColumnName: Verdict, columnWidth: 120}
  exceedances:
    title: Days with PM10 over the daily limit
    kind: bars
    from: air_daily
    ignores: [Pollutant]
    where: [indicator = 'PM10']
    x_axis: year
    metrics: [Days over the EU limit, Days over the 2030 limit]
    show_value: true
    legendOrientation: bottom
    legendType: plain
    y_axis_format: ~g
    y_axis_title: Days

  wind_rose:
    title: "Wind rose: % of hours, calm ones aside"
    kind: rose
    from: air_wind_rose
    ignores: [Pollutant]
    where: [direction_deg IS NOT NULL]
    groupby: [at_least]
    legendSort: asc
    legendOrientation: left
  winds:
    <<: *by_month
    title: Mean wind speed by month
    ignores: [Pollutant]
    where: [indicator = 'WS10', hours > 0]
    metrics: [Wind speed (m/s)]
    y_axis_format: .1f
    y_axis_title: m/s
  temperatures:
    title: Daily mean temperature by month
    kind: boxes
    from: air_daily
    ignores: [Pollutant]
    where: [indicator = 'TEMP', mean IS NOT NULL]
    columns: [day, station_id]
    groupby: [month_number]
    metrics: [Mean]
    x_axis_title: Month
    x_axis_title_margin: 30
    y_axis_title: °C
