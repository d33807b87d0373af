# What each `kind` of chart and filter starts from. The keys are Superset's own, but for `click`:
# whether a click filters the other charts. It is set only where Superset filters by what was clicked.

charts:
  number:
    viz_type: big_number_total
    y_axis_format: ",d"
    header_font_size: 0.5
    subtitle_font_size: 0.19

  # A click on a stack filters by its series, wherever on the axis it stands.
  bars: &axes
    viz_type: echarts_timeseries_bar
    color_scheme: wayhouse
    row_limit: 50000
    xAxisForceCategorical: true
    x_axis_sort_asc: true
    x_axis_title_margin: 30
    y_axis_title_margin: 50
    y_axis_title_position: Left
    y_axis_format: SMART_NUMBER
    truncate_metric: true
    show_empty_columns: true
    show_legend: true
    legendType: scroll
    legendOrientation: top
    rich_tooltip: true

  # One metric with its values written out, and no `groupby`.
  columns:
    <<: *axes
    click: true
    color_scheme: wayhouse_plain
    show_value: true
    show_legend: false

  # A click on a lying bar would filter by its length.
  ranking:
    <<: *axes
    orientation: horizontal
    row_limit: 12
    order_desc: true
    show_value: true
    show_legend: false
    x_axis_title_margin: 0
    y_axis_title_margin: 30
    color_scheme: wayhouse_plain

  lines: &lines
    <<: *axes
    viz_type: echarts_timeseries_line
    xAxisForceCategorical: false
    x_axis_time_format: "%Y-%m-%d"
    tooltipTimeFormat: "%Y-%m-%d"

  # With a gap for each day, or each `resample_rule`, that has no value.
  timeline:
    <<: *lines
    resample_rule: 1D
    resample_method: asfreq
    markerEnabled: true  # or a value between two gaps would not show
    markerSize: 2
    xAxisLabelRotation: 45

  dots:
    <<: *axes
    viz_type: echarts_timeseries_scatter
    xAxisForceCategorical: false
    truncateXAxis: false
    x_axis_number_format: ",.3~r"
    markerEnabled: true
    markerSize: 9
    rich_tooltip: false

  # Dots whose `x` and `y` are both metrics, one for each `entity`.
  bubbles:
    <<: *axes
    viz_type: bubble_v2
    max_bubble_size: "5"
    opacity: 0.8
    xAxisLabelInterval: null
    xAxisFormat: ",.3~r"
    truncateXAxis: false

  boxes:
    viz_type: box_plot
    color_scheme: wayhouse_plain
    whiskerOptions: Tukey
    row_limit: 50000
    number_format: .1f
    x_ticks_layout: flat
    y_axis_title_margin: 40
    y_axis_title_position: Left

  shares:
    viz_type: pie
    click: true
    color_scheme: wayhouse
    row_limit: 100
    sort_by_metric: true
    donut: true
    innerRadius: 30
    outerRadius: 52
    label_type: key_percent
    label_line: true
    labels_outside: true
    show_labels: true
    show_labels_threshold: 2
    show_legend: true
    legendOrientation: bottom
    legendType: scroll
    number_format: ",d"

  heat:
    viz_type: heatmap_v2
    linear_color_scheme: wayhouse
    row_limit: 50000
    normalize_across: heatmap
    sort_x_axis: alpha_asc
    sort_y_axis: alpha_desc
    show_legend: true
    legend_type: continuous
    show_percentage: false
    y_axis_format: ",d"
    value_bounds: [null, null]
    xscale_interval: 1
    yscale_interval: 1
    left_margin: 10
    bottom_margin: 10

  table: &table
    viz_type: table
    query_mode: aggregate
    row_limit: 1000
    order_desc: true
    show_cell_bars: false
    table_timestamp_format: "%Y-%m-%d %H:%M"
    allow_render_html: false

  # Rows as they are, by `all_columns`.
  list:
    <<: *table
    query_mode: raw
    row_limit: 10000
    include_search: true

  # Its `metrics` are the directions, anticlockwise from north.
  rose:
    viz_type: radar
    color_scheme: wayhouse
    row_limit: 100
    is_circle: true
    number_format: .1f
    show_labels: true
    label_type: value
    label_position: top
    show_legend: true
    legendType: scroll
    legendOrientation: bottom
    metrics: [N, NW, W, SW, S, SE, E, NE]
    # Without a bound other than 0, each series would be stretched to the rim.
    column_config:
      {N: &from_zero {radarMetricMinValue: 1.0e-9}, NW: *from_zero, W: *from_zero, SW: *from_zero,
       S: *from_zero, SE: *from_zero, E: *from_zero, NE: *from_zero}

  pivot:
    viz_type: pivot_table_v2
    row_limit: 50000
    aggregateFunction: Sum  # of one value each; totals stay off, as they would add up means
    metricsLayout: COLUMNS
    rowOrder: key_a_to_z
    colOrder: key_a_to_z
    valueFormat: .1f

  areas: &map
    viz_type: deck_polygon
    mapbox_style: https://tile.openstreetmap.org/{z}/{x}/{y}.png
    autozoom: true
    viewport: {longitude: 0, latitude: 0, zoom: 1, bearing: 0, pitch: 0}
    row_limit: 50000
    line_type: json
    filled: true
    stroked: false
    extruded: false
    opacity: 80
    point_radius_fixed: {type: fix, value: 0}
    legend_position: tl

  points:
    <<: *map
    viz_type: deck_scatter
    spatial: {type: latlong, latCol: lat, lonCol: lon}
    color_scheme_type: categorical_palette
    color_scheme: wayhouse
    point_radius_fixed: {type: fix, value: 2}
    point_unit: radius_m
    multiplier: 1
    min_radius: 3
    max_radius: 6

filters:
  any: &filter
    type: NATIVE_FILTER
    filterType: filter_select
    controlValues: {multiSelect: true, enableEmptyFilter: false, sortAscending: true}
    defaultDataMask: {extraFormData: {}, filterState: {}, ownState: {}}
    cascadeParentIds: []

  one: &one
    <<: *filter
    # Any true value applies the first choice, but with `true` itself "Clear All" breaks the page.
    requiredFirst: 1
    controlValues: &first
      multiSelect: false
      enableEmptyFilter: false
      creatable: false
      defaultToFirstItem: true
      sortAscending: true

  some:
    <<: *one
    controlValues: {<<: *first, multiSelect: true, searchAllOptions: true}

  period:
    <<: *filter
    filterType: filter_time
    controlValues: {enableEmptyFilter: false}

intro_height: 9
heading: {headerSize: MEDIUM_HEADER, background: BACKGROUND_TRANSPARENT}
css: |
  #MARKDOWN-intro p { margin: 0; }
  #MARKDOWN-intro p + p { font-size: 12px; opacity: 0.7; }
  .dupa { margin: 0; padding: 4px 8px; opacity: 0.9; }  /* a map's legend */
  .dupa ul { margin: 0; }
  .dupa li a { padding: 0; }
