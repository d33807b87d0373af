title: Loads
about: What is in the warehouse and how fresh it is. Every row that was read is either loaded or rejected.
credit: ""
if_empty: No results? Nothing is loaded yet; `wayhouse load --help` shows how. The rejected lines themselves are in `meta.rejects`.

filters:
  Dataset: {kind: any, from: loads, column: dataset}

cross_filters: true

rows:
  - {height: 18, widths: {sources: 3, loaded: 3, rejected: 3, age: 3}}
  - {height: 38, widths: {freshness: 7, rows: 5}}
  - {height: 64, widths: {by_source: 7, reasons: 5}}

datasets:
  loads:
    metrics:
      Sources: count(*)
      Rows read: coalesce(sum(rows_read), 0)
      Rows loaded: coalesce(sum(rows_loaded), 0)
      Rows rejected: coalesce(sum(rows_rejected), 0)
      Last load (UTC): to_char(max(loaded_at) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI')
      Hours ago: min(age_hours)
  load_rejects:
    metrics:
      Rows: sum(rejects)

charts:
  sources: {title: Sources, kind: number, from: loads, metric: Sources, subtitle: in the warehouse}
  loaded: {title: Rows loaded, kind: number, from: loads, metric: Rows loaded, subtitle: as delivered}
  rejected:
    {title: Rows rejected, kind: number, from: loads, metric: Rows rejected, subtitle: as unreadable}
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
    groupby: [dataset]
    metrics: [Sources, Rows loaded, Rows rejected, Last load (UTC), Hours ago]
    column_config: &formats
      dataset: {customColumnName: Dataset}
      source: {customColumnName: Source}
      reason: {customColumnName: Reason}
      Rows read: {d3NumberFormat: ",d"}
      Rows loaded: {d3NumberFormat: ",d"}
      Rows rejected: {d3NumberFormat: ",d"}
      Hours ago: {d3NumberFormat: ",.1f", d3SmallNumberFormat: .1f}
  rows:
    title: Rows loaded by dataset (a pNEUMA row is a vehicle)
    kind: ranking
    from: loads
    x_axis: dataset
    metrics: [Rows loaded]
    x_axis_sort: Rows loaded
    y_axis_title: Rows

  by_source:
    title: Rows and rejects by source, newest first
    kind: table
    from: loads
    groupby: [dataset, source]
    metrics: [Rows read, Rows loaded, Rows rejected, Last load (UTC)]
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
