uuid: air
name: air
type: python
description: "Estonia's hourly air quality, one row for each reading."
variables:
  sources: ''
  station: ''
  months: ''
  force: false
  build: true
  profile: default
blocks:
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
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [parse_air]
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
