title: Loads
about: What is in the warehouse and how fresh it is. Every row that was read is loaded, rejected or filtered. Click a dataset or a source to filter the rest.
credit: ""
if_empty: No results? Nothing is loaded yet; `wayhouse load --help` shows how.

filters:
  Dataset: {kind: any, from: load_dataset_choices, column: dataset}

cross_filters: true

rows:
  - {height: 18, widths: {sources: 2, loaded: 2, rejected: 2, refused: 2, out_of_date: 2, age: 2}}
  - {height: 38, widths: {freshness: 7, rows: 5}}
  - {height: 56, widths: {by_source: 7, reasons: 5}}
  - {height: 50, widths: {rejected_rows: 12}}
  - {height: 40, widths: {refusals: 8, to_reload: 4}}

datasets:
  load_dataset_choices: {}
  loads:
    metrics:
      Sources: count(*)
      Rows read: coalesce(sum(rows_read), 0)
      Rows loaded: coalesce(sum(rows_loaded), 0)
      Rows rejected: coalesce(sum(rows_rejected), 0)
      Rows filtered: coalesce(sum(rows_filtered), 0)
      Out of date: count(*) FILTER (WHERE is_out_of_date)
      Last load (UTC): to_char(max(loaded_at) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')
      Hours ago: min(age_hours)
  load_rejects:
    metrics:
      Rows: sum(rejects)
  load_rejected_rows: {}
  load_refusals:
    labels:
      refused: to_char(refused_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')
    metrics:
      Files: count(*)

charts:
  sources: {title: Sources, kind: number, from: loads, metric: Sources, subtitle: in the warehouse}
  loaded: {title: Rows loaded, kind: number, from: loads, metric: Rows loaded, subtitle: as delivered}
  rejected:
    {title: Rows rejected, kind: number, from: loads, metric: Rows rejected, subtitle: as unreadable}
  refused: {title: Files refused, kind: number, from: load_refusals, metric: Files, subtitle: and not loaded since}
  out_of_date: {title: Out of date, kind: number, from: loads, metric: Out of date, subtitle: sources}
  age:
    title: Last load
    kind: number
    from: loads
    metric: Hours ago
    y_axis_format: ",.1f"
    subtitle: hours ago

  freshness:
    title: Freshness by dataset
    kind: table
    from: loads
    click: true
    groupby: [dataset]
    metrics: [Sources, Rows loaded, Rows rejected, Last load (UTC), Hours ago]
    column_config: &formats
      dataset: {customColumnName: Dataset}
      source: {customColumnName: Source}
      reason: {customColumnName: Reason}
      line: {customColumnName: Line, d3NumberFormat: d}
      text: {customColumnName: Text}
      location: {customColumnName: File}
      refused: {customColumnName: Refused (UTC), columnWidth: 130}
      Rows filtered: {d3NumberFormat: ",d"}
      Rows read: {d3NumberFormat: ",d"}
      Rows loaded: {d3NumberFormat: ",d"}
      Rows rejected: {d3NumberFormat: ",d"}
      Hours ago: {d3NumberFormat: ",.1f", d3SmallNumberFormat: .1f}
  rows:
    title: Rows loaded by dataset (a pNEUMA row is a vehicle)
    kind: columns
    from: loads
    x_axis: dataset
    metrics: [Rows loaded]
    x_axis_sort: Rows loaded
    x_axis_sort_asc: false
    y_axis_format: ",d"

  by_source:
    title: Rows and rejects by source, newest first
    kind: table
    from: loads
    click: true
    groupby: [dataset, source]
    metrics: [Rows read, Rows loaded, Rows rejected, Rows filtered, Last load (UTC)]
    timeseries_limit_metric: Last load (UTC)
    row_limit: 10000
    include_search: true
    column_config: *formats
  reasons:
    title: Why rows were rejected (empty if none were)
    kind: table
    from: load_rejects
    groupby: [source, reason]
    metrics: [Rows]
    column_config: *formats

  rejected_rows:
    title: The rejected rows (the first 10,000 under the filters)
    kind: list
    from: load_rejected_rows
    all_columns: [source, line, reason, text]
    order_by_cols: ['["source", true]', '["line", true]']
    page_length: 50
    column_config: *formats
  refusals:
    title: Refused files (empty if none were)
    kind: list
    from: load_refusals
    all_columns: [refused, dataset, location, reason]
    order_by_cols: ['["refused_at", false]']
    column_config: *formats
  to_reload:
    title: Out of date, until wayhouse reload (empty if none are)
    kind: list
    from: loads
    where: [is_out_of_date]
    all_columns: [dataset, source]
    order_by_cols: ['["dataset", true]', '["source", true]']
    column_config: *formats
