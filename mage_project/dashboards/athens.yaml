title: Athens traffic
about: Vehicles that a drone filmed over Athens, one recording at a time.
credit: "Data source: pNEUMA – open-traffic.epfl.ch (Barmpounakis and Geroliminis 2020)."
if_empty: >-
  No results? Load a recording with `wayhouse load pneuma --recordings 20181024_d1_0830_0900`.
  Base maps © [OpenStreetMap contributors](https://www.openstreetmap.org/copyright).

filters:
  Recording: {kind: one, from: pneuma_recording_choices, column: recording}
  Vehicle type: {kind: any, from: pneuma_tracks, column: vehicle_type}

colors:
  {Car: "#0072B2", Taxi: "#E69F00", Motorcycle: "#009E73", Bus: "#D55E00",
   Medium Vehicle: "#56B4E9", Heavy Vehicle: "#CC79A7", stop: "#0072B2", harsh braking: "#D55E00",
   harsh acceleration: "#E69F00", parked: "#999999", tracking fault: "#000000"}

cross_filters: false  # the marts differ in their columns, so a click would filter only some charts

rows:
  - {height: 18, widths: {vehicles: 3, distance: 3, speed: 3, stopped: 3}}
  - {height: 64, widths: {speed_map: 6, event_map: 6}}
  - {height: 50, widths: {flow_diagram: 6, speed_diagram: 6}}
  - {height: 50, widths: {speeds: 7, mix: 5}}
  - {height: 36, widths: {by_type: 12}}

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
    kind: table
    from: pneuma_tracks
    groupby: [vehicle_type]
    metrics: [Vehicles, Distance (km), Mean speed (km/h), Time stopped, Stops per km, Harsh brakings]
    column_config:
      vehicle_type: {customColumnName: Vehicle type}
      Vehicles: {d3NumberFormat: ",d"}
      Distance (km): {d3NumberFormat: ",.1f"}
      Mean speed (km/h): {d3NumberFormat: .1f}
      Time stopped: {d3NumberFormat: .0%}
      Stops per km: {d3NumberFormat: .1f}
