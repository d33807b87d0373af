uuid: table
name: table
type: python
description: "Any other CSV or Parquet file, as a table of its own."
run_pipeline_in_one_process: true
concurrency_config:
  pipeline_run_limit_all_triggers: 2
variables:
  sources: ''
  table: ''
  inbox: false
  force: false
  build: true
  profile: ''
blocks:
- uuid: about_table
  name: about_table
  type: markdown
  language: markdown
  upstream_blocks: []
  downstream_blocks: []
- uuid: find_table
  name: find_table
  type: data_loader
  language: python
  upstream_blocks: []
  downstream_blocks: [parse_table]
- uuid: parse_table
  name: parse_table
  type: transformer
  language: python
  upstream_blocks: [find_table]
  downstream_blocks: [transform_table]
- uuid: transform_table
  name: transform_table
  type: transformer
  language: python
  upstream_blocks: [parse_table]
  downstream_blocks: [export_to_postgres]
- uuid: export_to_postgres
  name: export_to_postgres
  type: data_exporter
  language: python
  upstream_blocks: [transform_table]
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
