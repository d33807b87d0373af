uuid: tolls
name: tolls
type: python
description: "Toll passages, joined from three operators' CSV, TSV and fixed-width files."
run_pipeline_in_one_process: true
concurrency_config:
  pipeline_run_limit_all_triggers: 2
variables:
  sources: ''
  inbox: false
  force: false
  build: true
  profile: ''
blocks:
- uuid: about_tolls
  name: about_tolls
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_tolls
  name: find_tolls
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_tolls]
- uuid: parse_tolls
  name: parse_tolls
  type: transformer
  language: python
  upstream_blocks: [find_tolls]
  downstream_blocks: [transform_tolls]
- uuid: transform_tolls
  name: transform_tolls
  type: transformer
  language: python
  upstream_blocks: [parse_tolls]
  downstream_blocks: [export_to_postgres, tolls_by_vehicle_type]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_tolls]
  downstream_blocks: [export_to_gcs]
- uuid: export_to_gcs
  name: export_to_gcs
  type: data_exporter
  language: python
  upstream_blocks: [export_to_postgres]
  downstream_blocks: [build_marts]
- uuid: build_marts
  name: build_marts
  type: data_exporter
  language: python
  upstream_blocks: [export_to_gcs]
  downstream_blocks: []
widgets:
- uuid: tolls_by_vehicle_type
  name: tolls_by_vehicle_type
  type: chart
  language: python
  upstream_blocks: [transform_tolls]
  configuration: {chart_type: bar chart, chart_style: horizontal, x: vehicle_type, y: passages}
