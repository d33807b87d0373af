unit_tests:
  - name: steps_go_by_time_and_pass_over_repeats_and_gaps
    model: int_pneuma_seconds
    overrides: {vars: {pneuma_longest_gap_s: 10}}
    given:
      - {input: ref('stg_pneuma_tracks'), rows: [{source_id: 1, track_id: 1}]}
      - input: ref('stg_pneuma_points')
        format: csv
        rows: |
          source_id,track_id,time_s,speed_ms
          1,1,59,10
          1,1,59.5,10
          1,1,59.5,10
          1,1,60,6
          1,1,60.25,2
          1,1,200,2
    expect:
      format: csv
      rows: |
        minute,second,seconds,metres
        0,59,1,9
        1,60,0.25,1

  - name: an_empty_street_is_observed_but_a_pause_in_filming_is_not
    model: int_pneuma_minutes
    overrides: {vars: {pneuma_longest_pause_s: 60}}
    given:
      - input: ref('int_pneuma_seconds')
        format: csv
        rows: |
          source_id,second,start_s,seconds
          1,30,30,1
          1,74,74,1
          1,600,600,1
    expect:
      format: csv
      rows: |
        minute,observed_s
        0,30
        1,15
        10,1

  - name: flow_is_divided_by_the_observed_time
    model: pneuma_flow
    given:
      - {input: ref('int_pneuma_minutes'), rows: [{source_id: 1, minute: 0, observed_s: 30}]}
      - input: ref('int_pneuma_seconds')
        format: csv
        rows: |
          source_id,minute,vehicle_type,seconds,metres
          1,0,Car,30,300
          1,0,Car,30,0
          1,0,Bus,15,75
    expect:
      format: csv
      rows: |
        vehicle_type,accumulation,production_vkm_h,speed_kmh,network_accumulation
        Car,2,36,18,2.5
        Bus,0.5,9,18,2.5

  - name: a_braking_is_one_event_and_a_moment_of_standing_is_no_stop
    model: pneuma_events
    overrides:
      vars: {pneuma_stop_speed_kmh: 2, pneuma_shortest_stop_s: 3, pneuma_harsh_braking_ms2: 3}
    given:
      - input: ref('int_pneuma_seconds')
        format: csv
        rows: |
          source_id,track_id,second,start_s,seconds,speed_kmh
          1,1,0,0,1,32
          1,1,1,1,1,18
          1,1,2,2,1,0
          1,1,3,3,1,1
          1,1,4,4,1,0
          1,1,5,5,1,9
          1,1,6,6,1,1
          1,1,7,7,1,30
          1,1,40,40,1,5
    expect:
      format: csv
      rows: |
        event,start_s,duration_s,deceleration_ms2
        harsh braking,1,2,5
        stop,2,3,
