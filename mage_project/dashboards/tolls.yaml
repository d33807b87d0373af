title: Toll roads
about: >-
  Vehicles that passed a toll plaza, joined from the files of three operators. The files hold no amounts.
  Click a bar, a slice or a day to filter the rest.
credit: "Data: IBM Skills Network."
if_empty: No results? Load a delivery with `wayhouse load tolls`.

filters:
  Period: {kind: period}
  Vehicle type: {kind: any, from: toll_hourly, column: vehicle_type}
  Payment code: {kind: any, from: toll_hourly, column: payment_code}

colors: {CAR: "#0072B2", TRUCK: "#D55E00", VAN: "#56B4E9", PTE: "#009E73", PTP: "#E69F00", PTC: "#CC79A7"}

cross_filters: true

rows:
  - {height: 18, widths: {passages: 3, daily_mean: 3, plazas: 3, heavy: 3}}
  - {height: 44, widths: {hours: 9, peak_hours: 3}}
  - {height: 44, widths: {days: 9, peak_days: 3}}
  - {height: 44, widths: {top_plazas: 7, weekdays: 5}}
  - {height: 44, widths: {vehicles: 6, payments: 6}}

datasets:
  toll_hourly:
    time: day
    labels:
      date: day::text
      plaza: "'Plaza ' || plaza_id"
    metrics:
      Passages: sum(passages)
      Plazas: count(DISTINCT plaza_id)
      Heavy share: 1.0 * sum(heavy_passages) / nullif(sum(passages), 0)
  toll_covered_hours:
    time: day
    labels:
      date: day::text
      # The rows that mark an hour as covered take the value that is filtered by, and so stay in.
      plaza: >-
        CASE passages WHEN 0 THEN {{ (filter_values('plaza') or [''])[:1] | where_in }} ELSE 'Plaza ' || passed_plaza END
      vehicle_type: >-
        CASE passages WHEN 0 THEN {{ (filter_values('vehicle_type') or [''])[:1] | where_in }} ELSE passed_type END
      payment_code: >-
        CASE passages WHEN 0 THEN {{ (filter_values('payment_code') or [''])[:1] | where_in }} ELSE passed_payment END
    metrics:
      Passages an hour: 1.0 * sum(passages) / count(DISTINCT day)
      # Hour by hour, as in toll_weekdays, so that a day covered in part does not lower the mean.
      Passages a day: >-
        {% if 'hour' in (filter or []) | map(attribute='col') %} 1.0 * sum(passages) / count(DISTINCT day)
        {% else %} 0 {% for hour in range(24) %}
        + 1.0 * sum(passages) FILTER (WHERE hour = {{ hour }}) / count(DISTINCT day) FILTER (WHERE hour = {{ hour }})
        {% endfor %} {% endif %}
      Weekday number: min(weekday)

charts:
  passages:
    {title: Passages, kind: number, from: toll_hourly, metric: Passages, subtitle: each counted once}
  daily_mean:
    title: Passages a day
    kind: number
    from: toll_covered_hours
    metric: Passages a day
    y_axis_format: ",.1~f"
    subtitle: on a mean day, covered in full
  plazas: {title: Plazas, kind: number, from: toll_hourly, metric: Plazas, subtitle: with traffic}
  heavy:
    title: Heavy vehicles
    kind: number
    from: toll_hourly
    metric: Heavy share
    y_axis_format: .1%
    subtitle: of passages

  hours:
    title: Passages by hour of a mean day
    kind: columns
    from: toll_covered_hours
    x_axis: hour
    metrics: [Passages an hour]
    x_axis_title: Hour
    y_axis_format: ",.3~r"
  peak_hours: &peaks
    title: The busiest hours
    kind: table
    from: toll_covered_hours
    click: true
    groupby: [hour]
    metrics: [Passages an hour]
    row_limit: 50000
    column_config:
      hour: {customColumnName: From the hour}
      date: {customColumnName: Day}
      Passages an hour: {d3NumberFormat: ",.1f", d3SmallNumberFormat: .2f}
      Passages: {d3NumberFormat: ",d"}
  days:
    title: Passages by day (the first and last of a delivery may be parts of days)
    kind: columns
    from: toll_hourly
    x_axis: date
    metrics: [Passages]
    xAxisLabelRotation: 45
  peak_days: {<<: *peaks, title: The busiest days, from: toll_hourly, groupby: [date], metrics: [Passages]}

  top_plazas:
    title: The busiest plazas
    kind: columns
    from: toll_hourly
    x_axis: plaza
    metrics: [Passages]
    x_axis_sort: Passages
    x_axis_sort_asc: false
    order_desc: true
    row_limit: 12
    xAxisLabelRotation: 45
    y_axis_format: ",d"
  weekdays:
    title: Passages on a mean day, by weekday
    kind: columns
    from: toll_covered_hours
    x_axis: weekday_name
    metrics: [Passages a day]
    timeseries_limit_metric: Weekday number
    x_axis_sort: Weekday number
    y_axis_format: ",.3~r"
  vehicles:
    {title: Vehicle mix, kind: shares, from: toll_hourly, groupby: [vehicle_type], metric: Passages}
  payments:
    {title: Payment mix, kind: shares, from: toll_hourly, groupby: [payment_code], metric: Passages}
