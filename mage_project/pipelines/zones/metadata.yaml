uuid: zones
name: zones
type: python
description: "The names and shapes of New York's taxi zones."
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
- uuid: about_zones
  name: about_zones
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_zones
  name: find_zones
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_zones]
- uuid: parse_zones
  name: parse_zones
  type: transformer
  language: python
  upstream_blocks: [find_zones]
  downstream_blocks: [transform_zones]
- uuid: transform_zones
  name: transform_zones
  type: transformer
  language: python
  upstream_blocks: [parse_zones]
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_zones]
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
