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
      - {name: recording, description: A recording.}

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
      - {name: station, description: A station that has readings.}
      - {name: hours, description: "Its hourly readings, wind directions aside."}

  - name: air_pollutant_choices
    description: One choice of the dashboard's pollutant filter.
    columns:
      - {name: indicator, description: An indicator that has means.}
      - {name: rank, description: "Its place in the list: PM10, the others that have limits, the rest."}

  - name: toll_covered_hours
    description: >-
      One row of toll_hourly, or one with no passages that marks an hour as covered.
      So a mean day also counts the days on which nothing passed.
    columns:
      - {name: day, description: The day.}
      - {name: weekday, description: 1 for Monday to 7 for Sunday.}
      - {name: weekday_name, description: Mon to Sun.}
      - {name: hour, description: "The hour of the day, 0 to 23."}
      - {name: passed_plaza, description: The plaza.}
      - {name: passed_type, description: The type of vehicle.}
      - {name: passed_payment, description: The way of payment.}
      - {name: passages, description: "Vehicles that passed, or 0 in a mark."}

  - name: pneuma_paths
    description: One vehicle in one second, standing or moving; a second can have a row of each.
    columns:
      - &recording {name: recording, description: The recording.}
      - &track_id {name: track_id, description: The vehicle's number in the recording.}
      - &vehicle_type {name: vehicle_type, description: The type of vehicle.}
      - &second {name: second, description: Whole seconds since the recording began.}
      - {name: lat, description: The latitude of the middle of its way.}
      - {name: lon, description: The longitude of the same.}
      - {name: seconds, description: Time that it spent.}
      - {name: metres, description: Distance that it covered.}

  - name: pneuma_time_space
    description: One row of pneuma_road_positions, with each direction as a road of its own.
    columns:
      - *recording
      - {name: road, description: The line's name and the direction along it.}
      - *track_id
      - *vehicle_type
      - *second
      - {name: position_m, description: Metres from the line's start.}
      - {name: speed_kmh, description: The vehicle's speed there.}
