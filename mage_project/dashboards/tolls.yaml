title: Toll roads
about: Vehicles that passed a toll plaza, joined from the files of three operators. The files hold no amounts.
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
  - {height: 46, widths: {hours: 6, days: 6}}
  - {height: 50, widths: {top_plazas: 4, vehicles: 4, payments: 4}}

datasets:
  toll_hourly:
    time: day
    labels:
      date: day::text
      plaza: "'Plaza ' || plaza_id"
    metrics:
      Passages: sum(passages)
      Passages a day: 1.0 * sum(passages) / nullif(count(DISTINCT day), 0)
      Plazas: count(DISTINCT plaza_id)
      Heavy share: 1.0 * sum(heavy_passages) / nullif(sum(passages), 0)

charts:
  passages:
    {title: Passages, kind: number, from: toll_hourly, metric: Passages, subtitle: each counted once}
  daily_mean:
    title: Passages a day
    kind: number
    from: toll_hourly
    metric: Passages a day
    subtitle: on days with traffic
  plazas: {title: Plazas, kind: number, from: toll_hourly, metric: Plazas, subtitle: with traffic}
  heavy:
    title: Heavy vehicles
    kind: number
    from: toll_hourly
    metric: Heavy share
    y_axis_format: .1%
    subtitle: of passages

  hours: &by_type
    title: Passages by hour of the day
    kind: bars
    from: toll_hourly
    x_axis: hour
    metrics: [Passages]
    groupby: [vehicle_type]
    stack: Stack
    x_axis_title: Hour
    y_axis_title: Passages
  days:
    <<: *by_type
    title: Passages by day
    x_axis: date
    x_axis_title: Day

  top_plazas:
    title: The busiest plazas
    kind: ranking
    from: toll_hourly
    x_axis: plaza
    metrics: [Passages]
    x_axis_sort: Passages
    y_axis_title: Passages
  vehicles:
    {title: Vehicle mix, kind: shares, from: toll_hourly, groupby: [vehicle_type], metric: Passages}
  payments:
    {title: Payment mix, kind: shares, from: toll_hourly, groupby: [payment_code], metric: Passages}
