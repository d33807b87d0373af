models:
  - name: taxi_zones
    description: One taxi zone, named by the lookup or else by the shapes.
    columns:
      - {name: zone_id, description: The id that trips refer to., data_tests: [unique]}
      - &borough {name: borough, description: "The borough, or Unknown."}
      - &zone {name: zone, description: "The zone's name, or Unknown. Names repeat, so group by id."}
      - {name: service_zone, description: "Yellow Zone, Boro Zone, Airports or EWR."}

  - name: taxi_zone_shapes
    description: One zone that has a shape, with all its outlines in one geometry.
    columns:
      - {name: zone_id, description: The id that trips refer to., data_tests: [unique]}
      - *borough
      - *zone
      - {name: geometry, description: A GeoJSON MultiPolygon.}

  - name: int_taxi_zone_strips
    description: >
      The zones' shapes as one sorted list, in which trips before July 2016 look their coordinates
      up. It has no row until such trips are stored.
    columns:
      - {name: source_id, description: "The shapes' source, in marts.loads."}
      - {name: starts, description: "Where each stretch begins: its strip times 360, plus its longitude."}
      - {name: zone_ids, description: The zone of each stretch; 0 between zones.}

unit_tests:
  - name: a_repeated_zone_is_listed_once_and_placeholders_are_unknown
    model: taxi_zones
    given:
      - input: source('raw', 'taxi_zones')
        format: csv
        rows: |
          zone_id,borough,zone
          56,Queens,Corona
          56,Queens,Corona
          264,N/A,NV
      - input: source('raw', 'taxi_zone_shapes')
        format: csv
        rows: |
          zone_id,borough,zone
          56,Queens,Another name
          1,EWR,Newark Airport
    expect:
      format: csv
      rows: |
        zone_id,borough,zone
        1,EWR,Newark Airport
        56,Queens,Corona
        264,Unknown,Unknown
