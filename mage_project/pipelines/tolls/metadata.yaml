uuid: tolls
name: tolls
type: python
description: "Toll passages, joined from three operators' files."
variables:
  sources: ''
  force: false
  build: true
  profile: default
blocks:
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
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [parse_tolls]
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
