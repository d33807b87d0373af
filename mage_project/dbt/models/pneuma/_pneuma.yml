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
      - &time {name: time_s, description: Seconds since the start of the recording.}
      - &lat {name: lat, description: Latitude.}
      - &lon {name: lon, description: Longitude.}
      - {name: speed_ms, description: Speed in metres a second.}
      - &published_speed {name: speed_kmh, description: Speed as published.}
      - {name: _part, description: The partition that holds it.}

  - name: int_pneuma_seconds
    description: >
      One vehicle in one second: the steps from point to point that begin in it, added up. A second
      in which it both stands and moves has a row for each.
    columns:
      - *source_id
      - *track_id
      - &second {name: second, description: Whole seconds since the start of the recording.}
      - &is_standing {name: is_standing, description: It is slower than pneuma_stop_speed_kmh.}
      - &start {name: start_s, description: "When it began, in seconds since the start of the recording."}
      - &end {name: end_s, description: When it ended.}
      - &step_seconds {name: seconds, description: Time that its steps took.}
      - &step_metres {name: metres, description: "Their length, by integrating speed."}
      - {name: steepest_ms2, description: The strongest change of speed in one step.}
      - {name: extent, description: The box of longitudes and latitudes around its points.}

  - name: int_pneuma_stands
    description: One time for which one vehicle stood, however short.
    columns:
      - *source_id
      - *track_id
      - *start
      - *end
      - &began_unseen
        name: began_unseen
        description: It stood already when filming or tracking began, so the stand was longer.
      - &ended_unseen {name: ended_unseen, description: It still stood when it was last seen.}
      - *lat
      - *lon

  - name: int_pneuma_manoeuvres
    description: One time for which one vehicle's smoothed acceleration was harsh, or impossible.
    columns:
      - *source_id
      - *track_id
      - {name: event, description: "harsh braking, harsh acceleration or tracking fault."}
      - *start
      - *end
      - {name: lowest_ms2, description: The lowest smoothed acceleration.}
      - {name: highest_ms2, description: The highest.}
      - *lat
      - *lon

  - name: int_pneuma_travel
    description: One row of int_pneuma_seconds that took time, with its vehicle and whether it was parked.
    columns:
      - *source_id
      - *recording
      - *track_id
      - *type
      - *second
      - &minute {name: minute, description: Whole minutes since the start of the recording.}
      - *start
      - *step_seconds
      - *step_metres
      - {name: speed_kmh, description: Distance over time.}
      - *is_standing
      - &is_parked {name: is_parked, description: It is in a stand of over pneuma_parked_s.}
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
      One type of vehicle in one filmed minute of one recording, by Edie's definitions; empty minutes
      too. The types share a minute's observed_s, so for all traffic use pneuma_minutes.
    data_tests:
      - key: {name: pneuma_flow_key, arguments: {columns: [recording, minute, vehicle_type]}}
    columns:
      - *source_id
      - *recording
      - *minute
      - *type
      - &seconds {name: vehicle_seconds, description: "Time that the vehicles spent, parked ones too."}
      - &metres {name: vehicle_metres, description: Distance that they covered.}
      - &parked_seconds {name: parked_seconds, description: The part of the time that was spent parked.}
      - &traffic_seconds {name: traffic_seconds, description: "The rest of the time, stops included."}
      - &traffic_metres {name: traffic_metres, description: The distance covered in traffic_seconds.}
      - {name: observed_s, description: Seconds for which the drone was filming. Never add it over types.}
      - &accumulation
        name: accumulation
        description: "Vehicles in traffic on average: traffic_seconds / observed_s."
      - &production {name: production_vkm_h, description: Vehicle-kilometres per observed hour.}
      - &speed
        name: speed_kmh
        description: "Space-mean speed: distance over time, without parked vehicles."
      - {name: network_accumulation, description: The accumulation of all types in that minute.}

  - name: pneuma_minutes
    description: >
      All traffic in one filmed minute of one recording. Production against accumulation is the
      network's fundamental diagram.
    columns:
      - *source_id
      - *recording
      - *minute
      - *observed
      - *seconds
      - *metres
      - *parked_seconds
      - *traffic_seconds
      - *traffic_metres
      - *accumulation
      - *production
      - *speed

  - name: pneuma_speed_grid
    description: One type of vehicle in one cell of one recording, without parked vehicles.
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
      - &unparked_seconds {name: vehicle_seconds, description: Time that vehicles in traffic spent.}
      - *metres
      - *speed

  - name: pneuma_speeds
    description: One type of vehicle in one band of smoothed speed in one recording, without parked ones.
    data_tests:
      - key:
          name: pneuma_speeds_key
          arguments: {columns: [recording, vehicle_type, speed_band_kmh]}
    columns:
      - *source_id
      - *recording
      - *type
      - {name: speed_band_kmh, description: "Lower edge of the band, pneuma_speed_band_kmh wide."}
      - *unparked_seconds
      - *metres

  - name: pneuma_events
    description: One stand, harsh manoeuvre or tracking fault of one vehicle.
    data_tests:
      - key: {name: pneuma_events_key, arguments: {columns: [recording, track_id, event, start_s]}}
    columns:
      - *source_id
      - *recording
      - *track_id
      - *type
      - {name: event, description: "stop, parked, harsh braking, harsh acceleration or tracking fault."}
      - *start
      - {name: duration_s, description: How long it lasted.}
      - {name: deceleration_ms2, description: "The strongest, smoothed; NULL unless it was slowing harshly."}
      - *lat
      - *lon
      - *cell_lat
      - *cell_lon
      - *end
      - {name: acceleration_ms2, description: The same for speeding up.}
      - *began_unseen
      - *ended_unseen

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
      - {name: duration_s, description: "Time for which it was seen, parked or not."}
      - {name: distance_m, description: "Its distance, by integrating speed."}
      - *published
      - *speed
      - &stops {name: stops, description: "Stops, as in pneuma_events; being parked is none."}
      - &stopped {name: stopped_s, description: The time of all stops.}
      - &brakings {name: harsh_brakings, description: "Harsh brakings, as in pneuma_events."}
      - &accelerations {name: harsh_accelerations, description: Harsh accelerations.}
      - &faults {name: tracking_faults, description: Changes of speed that no vehicle can make.}
      - *parked_seconds
      - *traffic_seconds
      - *traffic_metres
      - &seen_stops {name: seen_stops, description: "Stops that were seen to begin, for stops per km."}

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
      - *parked_seconds
      - *traffic_seconds
      - *traffic_metres
      - *accumulation
      - *accelerations
      - *faults

  - name: pneuma_vehicle_types
    description: One type of vehicle in one recording, to compare with the others.
    columns:
      - *source_id
      - *recording
      - *type
      - *vehicles
      - *parked_seconds
      - *traffic_seconds
      - *traffic_metres
      - *stopped
      - *brakings
      - *accelerations
      - *seen_stops
      - {name: running_seconds, description: Time spent at pneuma_stop_speed_kmh or faster.}
      - {name: running_metres, description: The distance covered in it.}
      - *speed
      - {name: running_speed_kmh, description: Distance over time while running.}
      - {name: running_speed_p85_kmh, description: The speed not exceeded for 85% of the running time.}
      - {name: stops_per_km, description: seen_stops for each kilometre of traffic_metres.}
      - {name: harsh_brakings_per_km, description: The same for harsh brakings.}
      - {name: harsh_accelerations_per_km, description: The same for harsh accelerations.}

  - name: pneuma_points
    description: >
      One vehicle at one instant, smoothed and in metres. It is computed when asked for, so name the
      recording and, if you can, the track.
    columns:
      - *source_id
      - *recording
      - *track_id
      - *type
      - *time
      - name: observed_at
        description: "Athens' wall clock: the slot's start plus time_s. NULL if the name gives no slot."
      - *lat
      - *lon
      - {name: x_m, description: "Easting in the UTM zone pneuma_utm_zone; as shipped, EPSG:32634."}
      - {name: y_m, description: Northing in that zone.}
      - {name: distance_m, description: "Distance along the track so far, by integrating speed."}
      - name: heading_deg
        description: Clockwise from true north, over a second, and held while standing. NULL if it never moves.
      - *published_speed
      - {name: smooth_speed_kmh, description: The mean speed of the second around it.}
      - {name: smooth_acc_ms2, description: The slope of a line fitted to that second's speeds.}
      - *is_parked
      - {name: is_faulty, description: It is within pneuma_fault_margin_s of a tracking fault.}
