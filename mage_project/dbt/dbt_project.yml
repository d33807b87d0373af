name: wayhouse
profile: wayhouse
require-dbt-version: ">=1.10.0"

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

# dbt's own `view` would drop the views that users have made on ours. Their models use dbt's own.
models:
  wayhouse:
    air: {+materialized: view_in_place}
    dashboards: {+materialized: view_in_place}
    loads: {+materialized: view_in_place}
    places: {+materialized: view_in_place}
    pneuma: {+materialized: view_in_place}
    taxi: {+materialized: view_in_place}
    tolls: {+materialized: view_in_place}
    zones: {+materialized: view_in_place}

on-run-start: "{{ create_build_records() }}"
on-run-end: "{{ mark_slices_tested(results) }}"

# The setting MART_VARIABLES overrides these. A change rebuilds the models that it reaches.
vars:
  pneuma_cell_m: 20                 # side of a cell of the speed grid
  pneuma_speed_band_kmh: 5          # width of a band of the speed distribution
  pneuma_stop_speed_kmh: 2          # slower than this is standing
  pneuma_shortest_stop_s: 3
  pneuma_parked_s: 180              # a vehicle that stands for longer is parked
  pneuma_harsh_braking_ms2: 3       # these four are of the smoothed acceleration
  pneuma_harsh_acceleration_ms2: 3
  pneuma_fault_braking_ms2: 9       # harder than this is a fault of the tracking
  pneuma_fault_acceleration_ms2: 6
  pneuma_shortest_harsh_s: 0.5
  pneuma_fault_margin_s: 15         # nothing harsh is believed this close to a fault
  pneuma_longest_gap_s: 10          # a vehicle unseen for longer was not being observed
  pneuma_longest_pause_s: 60        # with no vehicle for longer, the drone was not filming
  pneuma_utm_zone: 34               # of x_m and y_m; Athens lies in 34, which is EPSG:32634
  pneuma_jitter_m: 2                # a vehicle must get this far from a line to cross it again
  pneuma_road_width_m: 20           # of the strip along a line, for its time-space diagram

  taxi_longest_trip_h: 6
  taxi_longest_trip_mi: 200
  taxi_highest_mph: 80
  taxi_longest_wait_min: 120
  taxi_highest_total: 1000          # dollars
  taxi_stray_month_share: 0.01      # of the fullest month, in a file whose name gives no month

  toll_heavy_axles: 3               # a truck, or a vehicle with this many axles, is heavy

  air_hours_for_a_day: 18
  air_hours_for_8_hours: 6
  air_coverage_for_a_mean: 0.75     # of the hours of a month or a year
  air_coverage_for_a_year: 0.85     # for the verdict "compliant"
  air_months_for_a_trend: 24
  air_calm_ms: 0.5
  air_wind_band_ms: 2               # width of a speed band of the roses
  air_wind_bands: 4                 # the last has no upper end
