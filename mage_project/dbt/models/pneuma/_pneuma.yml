models:
  - name: stg_pneuma_tracks
    description: One vehicle in one recording.
    columns:
      - &source_id {name: source_id, description: "The recording's source, in marts.loads."}
      - &recording
        name: recording
        description: The recording's name. Recordings overlap, so never add across them.
      - &track_id {name: track_id, description: The vehicle; unique only inside its recording.}
      - &type {name: vehicle_type, description: "Car, Taxi, Motorcycle, Bus, ..."}
      - &published {name: published_distance_m, description: Its distance as published.}

  - name: stg_pneuma_points
    description: One vehicle at one instant, if its time, place and speed are possible numbers.
    columns:
      - *source_id
      - *track_id
      - {name: time_s, description: Seconds since the start of the recording.}
      - &lat {name: lat, description: Latitude.}
      - &lon {name: lon, description: Longitude.}
      - {name: speed_ms, description: Speed in metres a second.}

  - name: int_pneuma_seconds
    description: >
      One vehicle in one second: the steps that begin in it, added up. This smooths the speed.
    columns:
      - *source_id
      - *recording
      - *track_id
      - *type
      - {name: second, description: Whole seconds since the start of the recording.}
      - &minute {name: minute, description: Whole minutes since the start of the recording.}
      - {name: start_s, description: Time of its first point.}
      - {name: seconds, description: Time that its steps took.}
      - {name: metres, description: "Their length, by integrating speed."}
      - &speed {name: speed_kmh, description: "Space-mean speed: distance over time."}
      - *lat
      - *lon

  - name: int_pneuma_minutes
    description: One minute of one recording in which the drone was filming.
    data_tests:
      - holds:
          name: a_minute_is_observed_for_at_most_60_seconds
          arguments: {condition: observed_s between 0 and 60.001}
    columns:
      - *source_id
      - *minute
      - &observed {name: observed_s, description: Seconds for which the drone was filming.}

  - name: pneuma_flow
    description: >
      One type of vehicle in one minute of one recording, by Edie's definitions. Production against
      accumulation is the network's fundamental diagram. Both add up over the types.
    data_tests:
      - key: {name: pneuma_flow_key, arguments: {columns: [recording, minute, vehicle_type]}}
    columns:
      - *source_id
      - *recording
      - *minute
      - *type
      - &seconds {name: vehicle_seconds, description: Time that the vehicles spent.}
      - &metres {name: vehicle_metres, description: Distance that they covered.}
      - *observed
      - {name: accumulation, description: "Vehicles present on average: vehicle_seconds / observed_s."}
      - {name: production_vkm_h, description: Vehicle-kilometres per observed hour.}
      - *speed
      - {name: network_accumulation, description: The accumulation of all types in that minute.}

  - name: pneuma_speed_grid
    description: One type of vehicle in one cell of one recording.
    data_tests:
      - key:
          name: pneuma_speed_grid_key
          arguments: {columns: [recording, vehicle_type, cell_lat, cell_lon]}
    columns:
      - *source_id
      - *recording
      - *type
      - &cell_lat {name: cell_lat, description: "Latitude of the centre of a cell, pneuma_cell_m wide."}
      - &cell_lon {name: cell_lon, description: Longitude of that centre.}
      - &vehicles {name: vehicles, description: Vehicles seen.}
      - *seconds
      - *metres
      - *speed

  - name: pneuma_speeds
    description: One type of vehicle in one band of smoothed speed in one recording.
    data_tests:
      - key:
          name: pneuma_speeds_key
          arguments: {columns: [recording, vehicle_type, speed_band_kmh]}
    columns:
      - *source_id
      - *recording
      - *type
      - {name: speed_band_kmh, description: "Lower edge of the band, pneuma_speed_band_kmh wide."}
      - *seconds
      - *metres

  - name: pneuma_events
    description: One stop or harsh braking of one vehicle, found in its speed smoothed over a second.
    data_tests:
      - key: {name: pneuma_events_key, arguments: {columns: [recording, track_id, event, start_s]}}
    columns:
      - *source_id
      - *recording
      - *track_id
      - *type
      - {name: event, description: "stop, or harsh braking."}
      - {name: start_s, description: Seconds since the start of the recording.}
      - {name: duration_s, description: How long it lasted.}
      - {name: deceleration_ms2, description: The strongest of a harsh braking; NULL for a stop.}
      - *lat
      - *lon
      - *cell_lat
      - *cell_lon

  - name: pneuma_tracks
    description: One vehicle in one recording.
    data_tests:
      - key: {name: pneuma_tracks_key, arguments: {columns: [recording, track_id]}}
    columns:
      - *source_id
      - <<: *recording
        data_tests:
          - relationships:
              name: pneuma_tracks_have_their_recording
              arguments: {to: ref('pneuma_recordings'), field: recording}
      - *track_id
      - *type
      - {name: length_m, description: Length of its type; NULL if the publisher gives none.}
      - {name: width_m, description: Width of its type.}
      - {name: first_seen_s, description: Seconds since the start of the recording.}
      - {name: duration_s, description: Time for which it was seen.}
      - {name: distance_m, description: "Its distance, by integrating speed."}
      - *published
      - *speed
      - &stops {name: stops, description: "Stops, as in pneuma_events."}
      - {name: stopped_s, description: Their time in all.}
      - &brakings {name: harsh_brakings, description: "Harsh brakings, as in pneuma_events."}

  - name: pneuma_recordings
    description: One recording.
    columns:
      - *source_id
      - {<<: *recording, data_tests: [unique]}
      - {name: day, description: The day in its name; NULL if that is not the publisher's.}
      - {name: drone, description: "d1 to d10, or dX, which repeats them all."}
      - {name: slot_starts_at, description: "Start of its slot in Athens; filming may begin later."}
      - *observed
      - *vehicles
      - *seconds
      - *metres
      - *speed
      - *stops
      - *brakings
      - {name: lat, description: Latitude of the middle of its traffic.}
      - {name: lon, description: Longitude of that middle.}
