uuid: places
name: places
type: python
description: "Your lines and polygons, as virtual detectors, roads and areas in the drone recordings."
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
- uuid: about_places
  name: about_places
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_places
  name: find_places
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_places]
- uuid: parse_places
  name: parse_places
  type: transformer
  language: python
  upstream_blocks: [find_places]
  downstream_blocks: [transform_places]
- uuid: transform_places
  name: transform_places
  type: transformer
  language: python
  upstream_blocks: [parse_places]
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_places]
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
