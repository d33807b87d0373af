title: New York taxis
about: Taxi and for-hire trips, by where they began. Only yellow and green taxis report money and distance.
credit: "Data: NYC Taxi and Limousine Commission."
if_empty: >-
  No results? Load trips with `wayhouse load taxi --service green --months 2024-01`, and zone names with
  `wayhouse load zones`. The map needs the zones' GeoJSON too.
  Base map © [OpenStreetMap contributors](https://www.openstreetmap.org/copyright).

filters:
  Service: {kind: any, from: taxi_daily, column: service}
  Period: {kind: any, from: taxi_daily, column: period}
  Borough: {kind: any, from: taxi_daily, column: pickup_borough}

colors: {yellow: "#E69F00", green: "#009E73", fhv: "#6B7280", fhvhv: "#0072B2"}

cross_filters: false  # the marts differ in their columns, so a click would filter only some charts

rows:
  - {height: 18, widths: {trips: 3, revenue: 3, price: 2, distance: 2, tips: 2}}
  - {height: 46, widths: {daily_trips: 6, daily_revenue: 6}}
  - {height: 64, widths: {zone_map: 6, top_zones: 6}}
  - {height: 52, widths: {week: 5, top_flows: 7}}
  - {height: 48, widths: {payments: 5, borough_tips: 7}}
  - {heading: Money, height: 34, widths: {revenue_parts: 12}}
  - {height: 34, widths: {ride_hailing: 12}}
  - {heading: "The whole city, whatever the borough", height: 46, widths: {fares: 7, airports: 5}}

datasets:
  taxi_daily:
    labels:
      # Whole months, because most marts know no days, and every chart must count the same trips.
      period: &period left(month::text, 7)
      date: day::text
      # With the id, because names repeat.
      zone: pickup_zone || ' (' || pickup_zone_id || ')'
    metrics:
      Trips: sum(trips)
      Revenue: sum(revenue)
  taxi_zone_month:
    labels: {period: *period}
    metrics:
      Miles per trip: sum(distance_mi) / nullif(sum(measured_trips), 0)
      Dollars a trip: sum(revenue) / nullif(sum(priced_trips), 0)
      Trips: sum(trips)
      Priced trips: sum(priced_trips)
      Revenue: sum(revenue)
      Fares: sum(fares)
      Tips: sum(tips)
      Tolls: sum(tolls)
      Surcharges: sum(surcharges)
      Unitemised: sum(unitemised)
      Refunds: sum(refunds)
      Month: min(month)
  taxi_ride_hailing:
    labels: {period: *period}
    metrics:
      Trips: sum(trips)
      Fare a trip: sum(fares) / nullif(sum(priced_trips), 0)
      Driver's pay a trip: sum(driver_pay) / nullif(sum(paid_trips), 0)
      Minutes waited: sum(wait_s) / nullif(sum(waited_trips), 0) / 60
  taxi_fares:
    labels: {period: *period}
  taxi_airport_trips:
    labels: {period: *period}
    metrics:
      Trips: sum(trips)
      Minutes: sum(duration_s) / nullif(sum(timed_trips), 0) / 60
      Dollars a trip: sum(revenue) / nullif(sum(priced_trips), 0)
  taxi_demand:
    labels:
      period: *period
      day_of_week: weekday || ' ' || weekday_name  # a heat map sorts by name
    metrics:
      # By the months of the fullest cell, since a quiet hour has no row in some.
      Trips a day: sum(trips_per_day) / nullif(max(count(DISTINCT month)) OVER (), 0)
  taxi_zone_map:
    labels: {period: *period, Zone: pickup_zone}
    metrics:
      Trips: sum(trips)
  taxi_routes:
    labels:
      period: *period
      route: pickup_zone || ' (' || pickup_zone_id || ') → ' || dropoff_zone || ' (' || dropoff_zone_id || ')'
    metrics:
      Trips: sum(trips)
  taxi_payments:
    labels: {period: *period}
    metrics:
      Trips: sum(trips)
      Tip rate: sum(card_tips) / nullif(sum(card_fares), 0)

charts:
  trips: {title: Trips, kind: number, from: taxi_daily, metric: Trips, subtitle: leaving out those with zero passengers}
  revenue:
    title: Revenue
    kind: number
    from: taxi_daily
    metric: Revenue
    y_axis_format: $,.0f
    subtitle: charged to passengers
  price:
    title: Mean total
    kind: number
    from: taxi_zone_month
    metric: Dollars a trip
    y_axis_format: $.2f
    subtitle: a trip that has a total
  distance:
    title: Mean distance
    kind: number
    from: taxi_zone_month
    metric: Miles per trip
    y_axis_format: .1f
    subtitle: miles a trip
  tips:
    title: Tips
    kind: number
    from: taxi_payments
    metric: Tip rate
    y_axis_format: .1%
    subtitle: of fares paid by card

  daily_trips: &daily
    title: Trips on each loaded day
    kind: bars
    from: taxi_daily
    where: [day IS NOT NULL]
    x_axis: date
    metrics: [Trips]
    groupby: [service]
    stack: Stack
    y_axis_title: Trips a day
  daily_revenue:
    <<: *daily
    title: Revenue on each loaded day
    where: [day IS NOT NULL, revenue IS NOT NULL]
    metrics: [Revenue]
    y_axis_title: US dollars a day

  zone_map:
    title: Pickups in each zone
    kind: areas
    from: taxi_zone_map
    line_column: outline
    metric: Trips
    tooltip_contents: [Zone, {item_type: metric, metric_name: Trips}]
    stroked: true
    stroke_color_picker: {r: 255, g: 255, b: 255, a: 1}
    line_width: 0.5
    line_width_unit: pixels
    legend_format: ~s
    color_scheme_type: color_breakpoints
    color_breakpoints:
      - {minValue: 1, maxValue: 10, color: {r: 255, g: 247, b: 188, a: 1}}
      - {minValue: 10, maxValue: 100, color: {r: 199, g: 233, b: 180, a: 1}}
      - {minValue: 100, maxValue: 1000, color: {r: 127, g: 205, b: 187, a: 1}}
      - {minValue: 1000, maxValue: 10000, color: {r: 29, g: 145, b: 192, a: 1}}
      - {minValue: 10000, maxValue: 100000, color: {r: 34, g: 94, b: 168, a: 1}}
      - {minValue: 100000, maxValue: 100000000, color: {r: 8, g: 29, b: 88, a: 1}}
  top_zones:
    title: The busiest pickup zones
    kind: ranking
    from: taxi_daily
    where: [pickup_zone_id IS NOT NULL]
    x_axis: zone
    metrics: [Trips]
    x_axis_sort: Trips
    row_limit: 15
    y_axis_title: Trips

  week:
    title: Pickups on a mean day, by weekday and hour
    kind: heat
    from: taxi_demand
    x_axis: hour
    groupby: day_of_week
    xscale_interval: 2
    metric: Trips a day
  top_flows:
    title: The busiest flows between zones
    kind: ranking
    from: taxi_routes
    where: [pickup_zone_id IS NOT NULL, dropoff_zone_id IS NOT NULL]
    x_axis: route
    metrics: [Trips]
    x_axis_sort: Trips
    y_axis_title: Trips

  payments: {title: Payment mix, kind: shares, from: taxi_payments, groupby: [payment], metric: Trips}
  borough_tips:
    title: Tips by pickup borough (cash tips are not recorded)
    kind: ranking
    from: taxi_payments
    where: [card_fares > 0]
    x_axis: pickup_borough
    metrics: [Tip rate]
    x_axis_sort: Tip rate
    y_axis_format: .1%
    y_axis_title: Tips as a share of fares paid by card

  revenue_parts:
    title: Revenue and its parts, by month
    kind: table
    from: taxi_zone_month
    groupby: [period, service]
    metrics: [Trips, Priced trips, Refunds, Revenue, Fares, Tips, Tolls, Surcharges, Unitemised, Dollars a trip]
    timeseries_limit_metric: Month
    column_config: &formats
      period: {customColumnName: Month}
      service: {customColumnName: Service}
      company: {customColumnName: Company}
      airport: {customColumnName: Airport}
      direction: {customColumnName: Direction}
      Trips: &count {d3NumberFormat: ",d"}
      Priced trips: *count
      Revenue: &dollars {d3NumberFormat: "$,.0f", d3SmallNumberFormat: "$,.0f"}
      Fares: *dollars
      Tips: *dollars
      Tolls: *dollars
      Surcharges: *dollars
      Unitemised: *dollars
      Dollars a trip: &cents {d3NumberFormat: $.2f}
      Fare a trip: *cents
      Driver's pay a trip: *cents
      Minutes: &minutes {d3NumberFormat: .1f, d3SmallNumberFormat: .1f}
      Minutes waited: *minutes
      recorded_trips: {<<: *count, customColumnName: Trips with a recorded payment}
      recorded_fare_p10: {<<: *cents, customColumnName: 10th percentile}
      recorded_fare_p50: {<<: *cents, customColumnName: Median}
      recorded_fare_p90: {<<: *cents, customColumnName: 90th percentile}
      unrecorded_trips: {<<: *count, customColumnName: Other trips}
      unrecorded_fare_p50: {<<: *cents, customColumnName: Their median}
  ride_hailing:
    title: Ride-hailing companies (the service fhvhv)
    kind: table
    from: taxi_ride_hailing
    groupby: [company]
    metrics: [Trips, Fare a trip, Driver's pay a trip, Minutes waited]
    column_config: *formats

  fares:
    title: Fares by month (compare those with a recorded payment)
    kind: list
    from: taxi_fares
    ignores: [Borough]
    all_columns:
      [period, service, recorded_trips, recorded_fare_p10, recorded_fare_p50, recorded_fare_p90,
       unrecorded_trips, unrecorded_fare_p50]
    order_by_cols: ['["month", false]', '["service", true]']
    include_search: false
    column_config: *formats
  airports:
    title: Trips to, from and within the airports
    kind: table
    from: taxi_airport_trips
    ignores: [Borough]
    groupby: [airport, direction]
    metrics: [Trips, Minutes, Dollars a trip]
    column_config: *formats
