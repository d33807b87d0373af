models:
  - name: stg_places
    description: One place; of several with one name, the one that was loaded last.
    columns:
      - &place_id {name: place_id, description: A number made from the place's name.}
      - &place {name: place, description: The place's name.}
      - &kind {name: kind, description: "line, or area."}
      - &source_id {name: source_id, description: "The file that it came from, in marts.loads."}
      - &lat {name: lat, description: Latitude of its middle.}
      - &lon {name: lon, description: Longitude of its middle.}
      - &per_lat {name: metres_per_lat, description: The length of a degree of latitude there.}
      - &per_lon {name: metres_per_lon, description: The length of a degree of longitude there.}
      - &geometry {name: geometry, description: "GeoJSON, in longitude and latitude."}
      - {name: paths, description: "The coordinates of its lines, or of its rings."}
      - &bounds {name: bounds, description: The box of longitudes and latitudes around it.}

  - name: int_place_edges
    description: One straight edge of a place.
    columns:
      - *place_id
      - {name: path, description: "Which of the place's lines or rings it is part of, from 1."}
      - {name: tail, description: "Its start, in metres east and north of the place's middle."}
      - {name: head, description: Its end.}
      - {name: start_m, description: The length of the edges before it.}
      - {name: bearing, description: "From its line's start to its line's end, clockwise from north."}
      - {name: is_first, description: It begins its line.}
      - {name: is_last, description: It ends its line.}

  - name: int_place_outlines
    description: One place, in PostgreSQL's geometric types.
    columns:
      - *place_id
      - *place
      - *kind
      - *source_id
      - *lat
      - *lon
      - *per_lat
      - *per_lon
      - *bounds
      - {name: paths, description: "Its lines or rings, in metres east and north of its middle."}
      - {name: rings, description: The same as polygons.}
      - &length {name: length_m, description: "The length of a line, or of an area's outline."}
      - *geometry

  - name: int_place_recordings
    description: One of the two sources that feed the figures of one place in one recording.
    columns:
      - &recording_id {name: recording_id, description: The recording's source_id.}
      - *place_id
      - {name: source_id, description: "The recording's source, or the place's."}

  - name: places
    description: One line or area; of several with one name, the one that was loaded last.
    columns: [*place_id, *place, *kind, *source_id, *lat, *lon, *length, *geometry]

  - name: pneuma_crossings
    description: One vehicle crossing one line, which makes the line a loop detector.
    columns:
      - &recording
        name: recording
        description: The recording's name. Recordings overlap, so never add across them.
      - *place
      - &track_id {name: track_id, description: The vehicle; unique only inside its recording.}
      - &type {name: vehicle_type, description: "Car, Taxi, Motorcycle, Bus, ..."}
      - {name: time_s, description: "Seconds since the start of the recording, interpolated."}
      - name: direction
        description: "northbound, eastbound, southbound or westbound: the side that it went to."
      - {name: speed_kmh, description: "Its speed on the line, interpolated."}
      - &minute {name: minute, description: Whole minutes since the start of the recording.}
      - {name: lat, description: Latitude of the crossing.}
      - {name: lon, description: Longitude of the crossing.}
      - *recording_id
      - *place_id

  - name: pneuma_road_positions
    description: One vehicle on a line along a road, once a second, for a time-space diagram.
    columns:
      - *recording
      - *place
      - *track_id
      - *type
      - {name: time_s, description: Seconds since the start of the recording.}
      - {name: position_m, description: Metres along the line from its start.}
      - {name: offset_m, description: Metres to the right of the line; negative to its left.}
      - {name: speed_kmh, description: Speed as published.}
      - {name: direction, description: "forward if it travels as the line was drawn, or backward."}
      - {name: entered_s, description: "When it came onto the road, which tells its passes apart."}
      - *recording_id
      - *place_id

  - name: pneuma_area_flow
    description: >
      One type of vehicle in one area and filmed minute, by Edie's definitions; empty minutes too.
      The types share a minute's observed_s, so for all traffic use pneuma_area_minutes.
    columns:
      - *recording
      - *place
      - *minute
      - *type
      - &seconds {name: vehicle_seconds, description: "Time spent in the area, by parked vehicles too."}
      - &metres {name: vehicle_metres, description: Distance covered in it.}
      - &parked_seconds {name: parked_seconds, description: The part of the time that was spent parked.}
      - &traffic_seconds {name: traffic_seconds, description: "The rest of the time, stops included."}
      - &traffic_metres {name: traffic_metres, description: The distance covered in traffic_seconds.}
      - {name: observed_s, description: Seconds for which the drone was filming. Never add it over types.}
      - &accumulation
        name: accumulation
        description: "Vehicles in traffic on average: traffic_seconds / observed_s."
      - &production {name: production_vkm_h, description: Vehicle-kilometres per observed hour.}
      - &speed {name: speed_kmh, description: "Space-mean speed: distance over time, without parked vehicles."}
      - *recording_id
      - *place_id

  - name: pneuma_area_minutes
    description: All traffic in one area and filmed minute.
    columns:
      - *recording
      - *place
      - *minute
      - {name: observed_s, description: Seconds for which the drone was filming.}
      - *seconds
      - *metres
      - *parked_seconds
      - *traffic_seconds
      - *traffic_metres
      - *accumulation
      - *production
      - *speed
