uuid: taxi
name: taxi
type: python
description: "New York's yellow, green, fhv and fhvhv trips."
run_pipeline_in_one_process: true
concurrency_config:
  pipeline_run_limit_all_triggers: 2
variables:
  sources: ''
  service: ''
  months: ''
  mirror: false
  catch_up: false
  inbox: false
  force: false
  build: true
  profile: ''
blocks:
- uuid: about_taxi
  name: about_taxi
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_taxi
  name: find_taxi
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_taxi]
- uuid: parse_taxi
  name: parse_taxi
  type: transformer
  language: python
  upstream_blocks: [find_taxi]
  downstream_blocks: [transform_taxi]
- uuid: transform_taxi
  name: transform_taxi
  type: transformer
  language: python
  upstream_blocks: [parse_taxi]
  downstream_blocks: [export_to_postgres, taxi_trips_by_passengers]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_taxi]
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
- uuid: taxi_trips_by_passengers
  name: taxi_trips_by_passengers
  type: chart
  language: python
  upstream_blocks: [transform_taxi]
  configuration: {chart_type: bar chart, chart_style: horizontal, x: passengers, y: trips}
