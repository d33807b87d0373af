uuid: taxi
name: taxi
type: python
description: "New York's yellow, green, fhv and fhvhv trips."
variables:
  sources: ''
  service: ''
  months: ''
  mirror: false
  force: false
  build: true
  profile: default
blocks:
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
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [parse_taxi]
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
