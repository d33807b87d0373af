models:
  - name: pneuma_speed_map
    description: One row of pneuma_speed_grid, with its cell as a square that Superset can draw.
    columns:
      - {name: recording, description: The recording; never sum across recordings.}
      - {name: vehicle_type, description: The type of vehicle.}
      - {name: outline, description: "The cell's corners, as JSON pairs of longitude and latitude."}
      - {name: vehicle_seconds, description: Time that vehicles spent in the cell.}
      - {name: vehicle_metres, description: Distance that vehicles covered in the cell.}

  - name: pneuma_recording_choices
    description: One choice of the dashboard's recording filter.
    columns:
      - {name: recording, description: "A recording, or a notice if there is none."}

  - name: taxi_zone_map
    description: >-
      One island of a zone, with the whole zone's pickups of one service and month.
      Group by outline, or a zone of several islands is counted several times.
    columns:
      - {name: service, description: "yellow, green, fhv or fhvhv."}
      - {name: month, description: First day of the month.}
      - {name: pickup_zone_id, description: Zone of the start.}
      - {name: pickup_zone, description: The zone's name.}
      - {name: pickup_borough, description: The zone's borough.}
      - {name: trips, description: Trips that began in the zone.}
      - {name: outline, description: "The outer ring, as JSON pairs of longitude and latitude."}

  - name: air_station_choices
    description: One choice of the dashboard's station filter.
    columns:
      - {name: station, description: "A station that has readings, or a notice if there is none."}
      - {name: hours, description: "Its hourly readings, wind directions aside."}
