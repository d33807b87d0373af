title: Athens traffic
about: Vehicles that a drone filmed over Athens, one recording at a time.
credit: "Data source: pNEUMA – open-traffic.epfl.ch (Barmpounakis and Geroliminis 2020)."
if_empty: >-
  No results? Load a recording with `wayhouse load pneuma --recordings 20181024_d1_0830_0900`, and lines
  and areas with `wayhouse load places`.
  Base maps © [OpenStreetMap contributors](https://www.openstreetmap.org/copyright).

filters:
  Recording: {kind: one, from: pneuma_recording_choices, column: recording}
  Vehicle type: {kind: any, from: pneuma_tracks, column: vehicle_type}
  Vehicle: {kind: some, from: pneuma_tracks, column: track_id, only: [paths, path_speeds]}
  Road: {kind: one, from: pneuma_time_space, column: road, sort_by: Fullest first, only: [time_space, road_speeds]}

colors:
  {Car: "#0072B2", Taxi: "#E69F00", Motorcycle: "#009E73", Bus: "#D55E00",
   Medium Vehicle: "#56B4E9", Heavy Vehicle: "#CC79A7", stop: "#0072B2", harsh braking: "#D55E00",
   harsh acceleration: "#E69F00", parked: "#999999", tracking fault: "#000000",
   0 to 5 km/h: "#A50026", 5 to 20 km/h: "#FDAE61", 20 km/h or more: "#313695"}

cross_filters: false  # the marts differ in their columns, so a click would filter only some charts

rows:
  - {height: 18, widths: {vehicles: 3, distance: 3, speed: 3, stopped: 3}}
  - {height: 64, widths: {speed_map: 6, event_map: 6}}
  - {height: 50, widths: {flow_diagram: 6, speed_diagram: 6}}
  - {height: 50, widths: {speeds: 7, mix: 5}}
  - {height: 36, widths: {by_type: 12}}
  - {heading: The chosen vehicles, height: 56, widths: {paths: 6, path_speeds: 6}}
  - {heading: "Your lines, as detectors", height: 46, widths: {counts: 7, detectors: 5}}
  - {heading: The chosen road, height: 60, widths: {time_space: 7, road_speeds: 5}}
  - {heading: Your areas, height: 48, widths: {area_diagram: 6, area_speeds: 6}}

datasets:
  pneuma_recording_choices: {}
  pneuma_tracks:
    metrics:
      Vehicles: count(*)
      Distance (km): sum(distance_m) / 1000
      Mean speed (km/h): 3.6 * sum(traffic_metres) / nullif(sum(traffic_seconds), 0)
      Time stopped: sum(stopped_s) / nullif(sum(traffic_seconds), 0)
      Stops per km: 1000 * sum(seen_stops) / nullif(sum(traffic_metres), 0)
      Harsh brakings: sum(harsh_brakings)
  pneuma_speed_map:
    metrics:
      Speed (km/h): round((3.6 * sum(vehicle_metres) / nullif(sum(vehicle_seconds), 0))::numeric, 1)
  pneuma_events: {}
  pneuma_flow:
    metrics:
      Vehicle-km an hour: 3.6 * sum(traffic_metres) / nullif(sum(observed_s), 0)
      Speed (km/h): 3.6 * sum(traffic_metres) / nullif(sum(traffic_seconds), 0)
  pneuma_speeds:
    metrics:
      Seconds: sum(vehicle_seconds)
  pneuma_vehicle_types: {}
  pneuma_paths:
    labels:
      vehicle: vehicle_type || ' ' || track_id
      speed: >-
        CASE WHEN 3.6 * metres <= 5 * seconds THEN '0 to 5 km/h'
        WHEN 3.6 * metres < 20 * seconds THEN '5 to 20 km/h' ELSE '20 km/h or more' END
    metrics:
      Speed (km/h): 3.6 * sum(metres) / nullif(sum(seconds), 0)
  pneuma_crossings:
    metrics:
      Crossings: count(*)
      Mean speed (km/h): avg(speed_kmh)
  pneuma_time_space:
    labels:
      vehicle: vehicle_type || ' ' || track_id
      from_second: 30 * (second / 30)
      from_metre: 20 * floor(position_m / 20)
    metrics:
      Fullest first: -count(*)
      First second: min(second)
      Position (m): min(position_m)
      Speed (km/h): avg(speed_kmh)
  pneuma_area_flow:
    metrics:
      Vehicles in the area: sum(accumulation)
      Vehicle-km an hour: sum(production_vkm_h)
      Speed (km/h): 3.6 * sum(traffic_metres) / nullif(sum(traffic_seconds), 0)
      Seconds filmed: max(observed_s)

charts:
  vehicles:
    {title: Vehicles, kind: number, from: pneuma_tracks, metric: Vehicles, subtitle: tracked}
  distance:
    title: Distance driven
    kind: number
    from: pneuma_tracks
    metric: Distance (km)
    y_axis_format: ",.1f"
    subtitle: vehicle-km
  speed:
    title: Mean speed
    kind: number
    from: pneuma_tracks
    metric: Mean speed (km/h)
    y_axis_format: .1f
    subtitle: km/h, distance over time, without parked vehicles
  stopped:
    title: Time standing still
    kind: number
    from: pneuma_tracks
    metric: Time stopped
    y_axis_format: .0%
    subtitle: of the time in traffic

  speed_map:
    title: Mean speed along the streets (km/h)
    kind: areas
    from: pneuma_speed_map
    line_column: outline
    metric: Speed (km/h)
    tooltip_contents: [{item_type: metric, metric_name: Speed (km/h)}]
    color_scheme_type: color_breakpoints
    color_breakpoints:
      - {minValue: 0, maxValue: 5, color: {r: 165, g: 0, b: 38, a: 1}}
      - {minValue: 5, maxValue: 10, color: {r: 244, g: 109, b: 67, a: 1}}
      - {minValue: 10, maxValue: 20, color: {r: 254, g: 196, b: 79, a: 1}}
      - {minValue: 20, maxValue: 30, color: {r: 116, g: 173, b: 209, a: 1}}
      - {minValue: 30, maxValue: 150, color: {r: 49, g: 54, b: 149, a: 1}}
  event_map:
    {title: Stops and harsh driving, kind: points, from: pneuma_events, dimension: event}

  flow_diagram:
    title: Fundamental diagram by vehicle type (a dot is a minute)
    kind: dots
    from: pneuma_flow
    x_axis: accumulation
    metrics: [Vehicle-km an hour]
    groupby: [vehicle_type]
    x_axis_title: Vehicles of that type on the road
    y_axis_title: Vehicle-km an hour
  speed_diagram:
    title: Speed as the streets fill (a dot is a minute)
    kind: dots
    from: pneuma_flow
    x_axis: network_accumulation
    metrics: [Speed (km/h)]
    groupby: [vehicle_type]
    x_axis_title: Vehicles of all types on the road
    y_axis_title: km/h

  speeds:
    title: Share of each type's time spent at each speed
    kind: lines
    from: pneuma_speeds
    x_axis: speed_band_kmh
    metrics: [Seconds]
    groupby: [vehicle_type]
    contributionMode: column
    markerEnabled: true
    y_axis_format: .0%
    x_axis_title: Speed (km/h, start of a band of 5)
    y_axis_title: Share of time
  mix:
    {title: Vehicle mix, kind: shares, from: pneuma_tracks, groupby: [vehicle_type], metric: Vehicles}
  by_type:
    title: The vehicle types compared
    kind: list
    from: pneuma_vehicle_types
    all_columns:
      [vehicle_type, vehicles, speed_kmh, running_speed_kmh, running_speed_p85_kmh, stops_per_km,
       harsh_brakings_per_km, harsh_accelerations_per_km]
    order_by_cols: ['["vehicles", false]']
    include_search: false
    column_config:
      vehicle_type: {customColumnName: Vehicle type}
      vehicles: {customColumnName: Vehicles, d3NumberFormat: ",d"}
      speed_kmh: &figure {customColumnName: Mean speed (km/h), d3NumberFormat: .1f, d3SmallNumberFormat: .1f}
      running_speed_kmh: {<<: *figure, customColumnName: While moving}
      running_speed_p85_kmh: {<<: *figure, customColumnName: Its 85th percentile}
      stops_per_km: {<<: *figure, customColumnName: Stops per km}
      harsh_brakings_per_km: {<<: *figure, customColumnName: Harsh brakings per km}
      harsh_accelerations_per_km: {<<: *figure, customColumnName: Harsh accelerations per km}

  paths:
    title: Their paths (a dot is a second)
    kind: points
    from: pneuma_paths
    ignores: [Vehicle type]
    dimension: speed
    tooltip_contents: [vehicle, second]
  path_speeds:
    title: Their speeds
    kind: lines
    from: pneuma_paths
    ignores: [Vehicle type]
    x_axis: second
    metrics: [Speed (km/h)]
    groupby: [vehicle]
    x_axis_title: Second of the recording
    y_axis_title: km/h

  counts:
    title: Vehicles that cross each line, by minute
    kind: bars
    from: pneuma_crossings
    x_axis: minute
    metrics: [Crossings]
    groupby: [place, direction]
    x_axis_title: Minute of the recording
    y_axis_title: Vehicles
  detectors:
    title: Counts and speeds at each line
    kind: table
    from: pneuma_crossings
    groupby: [place, direction]
    metrics: [Crossings, Mean speed (km/h)]
    column_config:
      place: {customColumnName: Line}
      direction: {customColumnName: Direction}
      Crossings: {d3NumberFormat: ",d"}
      Mean speed (km/h): {d3NumberFormat: .1f}

  time_space:
    title: Time-space diagram of the first 150 vehicles
    kind: lines
    from: pneuma_time_space
    x_axis: second
    metrics: [Position (m)]
    groupby: [vehicle]
    limit: 150
    zoomable: true
    truncateYAxis: true
    timeseries_limit_metric: First second
    order_desc: false
    color_scheme: wayhouse_plain
    show_legend: false
    rich_tooltip: false
    x_axis_title: Second of the recording
    y_axis_title: Metres along the line
  road_speeds:
    title: Speed of all vehicles (km/h), by second and metre
    kind: heat
    from: pneuma_time_space
    x_axis: from_second
    groupby: from_metre
    metric: Speed (km/h)
    sort_y_axis: alpha_asc
    xscale_interval: -1
    yscale_interval: -1

  area_diagram:
    title: Fundamental diagram of each area (a dot is a minute)
    kind: bubbles
    from: pneuma_area_flow
    entity: minute
    series: place
    x: Vehicles in the area
    y: Vehicle-km an hour
    size: Seconds filmed
    x_axis_label: Vehicles in the area
    y_axis_label: Vehicle-km an hour
  area_speeds:
    title: Mean speed in each area, by minute
    kind: lines
    from: pneuma_area_flow
    x_axis: minute
    metrics: [Speed (km/h)]
    groupby: [place]
    markerEnabled: true
    x_axis_title: Minute of the recording
    y_axis_title: km/h
