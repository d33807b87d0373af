uuid: pneuma
name: pneuma
type: python
description: "Drone trajectories over Athens, as tracks and points."
variables:
  sources: ''
  recordings: ''
  force: false
  build: true
  profile: default
blocks:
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
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [parse_pneuma]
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
