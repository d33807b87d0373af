uuid: pneuma
name: pneuma
type: python
description: "Drone trajectories over Athens, as tracks and points."
run_pipeline_in_one_process: true
concurrency_config:
  pipeline_run_limit_all_triggers: 2
variables:
  sources: ''
  recordings: ''
  inbox: false
  force: false
  build: true
  profile: ''
blocks:
- uuid: about_pneuma
  name: about_pneuma
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_pneuma
  name: find_pneuma
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_pneuma]
- uuid: parse_pneuma
  name: parse_pneuma
  type: transformer
  language: python
  upstream_blocks: [find_pneuma]
  downstream_blocks: [transform_pneuma]
- uuid: transform_pneuma
  name: transform_pneuma
  type: transformer
  language: python
  upstream_blocks: [parse_pneuma]
  downstream_blocks: [export_to_postgres, pneuma_speeds]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_pneuma]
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
- uuid: pneuma_speeds
  name: pneuma_speeds
  type: chart
  language: python
  upstream_blocks: [transform_pneuma]
  configuration: {chart_type: histogram, x: speed_kmh, buckets: 20}
