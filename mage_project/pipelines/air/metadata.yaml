uuid: air
name: air
type: python
description: "Estonia's hourly air quality, one row for each reading."
run_pipeline_in_one_process: true
concurrency_config:
  pipeline_run_limit_all_triggers: 2
variables:
  sources: ''
  station: ''
  months: ''
  catch_up: false
  inbox: false
  force: false
  build: true
  profile: ''
blocks:
- uuid: about_air
  name: about_air
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_air
  name: find_air
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_air]
- uuid: parse_air
  name: parse_air
  type: transformer
  language: python
  upstream_blocks: [find_air]
  downstream_blocks: [transform_air]
- uuid: transform_air
  name: transform_air
  type: transformer
  language: python
  upstream_blocks: [parse_air]
  downstream_blocks: [export_to_postgres, air_by_hour]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_air]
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
- uuid: air_by_hour
  name: air_by_hour
  type: chart
  language: python
  upstream_blocks: [transform_air]
  configuration: {chart_type: bar chart, chart_style: horizontal, x: hour, y: mean}
