sources:
  - name: raw
    description: >
      Every readable row, as the pipelines' transformers left it. Its tables and columns are described in the database itself
      and in docs/.
    tables:
      - {name: pneuma_tracks, description: One vehicle in one recording.}
      - {name: pneuma_points, description: One vehicle at one instant.}
      - {name: places, description: One named line or polygon.}
      - {name: toll_passages, description: One passage as one delivery reports it.}
      - {name: yellow_trips, description: One trip in a yellow taxi.}
      - {name: green_trips, description: One trip in a green taxi.}
      - {name: fhv_trips, description: One trip in a for-hire vehicle.}
      - {name: fhvhv_trips, description: One trip with a high-volume service.}
      - {name: taxi_zones, description: One line of the zone lookup.}
      - {name: taxi_zone_shapes, description: One outline of a zone.}
      - {name: air_readings, description: One hourly value as one source reports it.}
      - {name: air_stations, description: One station of a catalogue.}

  - name: meta
    description: What was loaded, and what could not be read.
    tables:
      - {name: sources, description: One stored source.}
      - {name: rejects, description: One unreadable row.}
      - {name: refusals, description: One file that was refused.}
      - {name: pipelines, description: The code of one pipeline when Wayhouse last looked.}
