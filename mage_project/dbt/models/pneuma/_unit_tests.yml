unit_tests:
  - name: steps_go_by_time_and_pass_over_repeats_and_gaps
    model: int_pneuma_seconds
    overrides: {vars: {pneuma_longest_gap_s: 10, pneuma_stop_speed_kmh: 2}}
    given:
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
        second,seconds,metres
        59,1,9
        60,0.25,1
        200,0,0

  - name: an_empty_street_is_observed_but_a_pause_in_filming_is_not
    model: int_pneuma_minutes
    overrides: {vars: {pneuma_longest_pause_s: 60}}
    given:
      - input: ref('int_pneuma_seconds')
        format: csv
        rows: |
          source_id,second,start_s,end_s,seconds
          1,30,30,31,1
          1,74,74,75,1
          1,600,600,601,1
    expect:
      format: csv
      rows: |
        minute,observed_s
        0,30
        1,15
        10,1

  - name: flow_has_empty_minutes_and_leaves_parked_vehicles_out
    model: pneuma_flow
    given:
      - input: ref('int_pneuma_minutes')
        rows: [{source_id: 1, minute: 0, observed_s: 30}, {source_id: 1, minute: 1, observed_s: 60}]
      - input: ref('int_pneuma_travel')
        format: csv
        rows: |
          source_id,recording,minute,vehicle_type,seconds,metres,is_parked
          1,a,0,Car,30,300,false
          1,a,0,Car,30,0,false
          1,a,0,Car,30,0,true
          1,a,0,Bus,15,75,false
    expect:
      format: csv
      rows: |
        minute,vehicle_type,vehicle_seconds,accumulation,production_vkm_h,speed_kmh,network_accumulation
        0,Car,90,2,36,18,2.5
        0,Bus,15,0.5,9,18,2.5
        1,Car,0,0,0,,0
        1,Bus,0,0,0,,0

  - name: a_twitch_does_not_end_a_stand_but_a_second_of_moving_does
    model: int_pneuma_stands
    given:
      - input: ref('int_pneuma_seconds')
        format: csv
        rows: |
          source_id,track_id,start_s,end_s,seconds,is_standing
          1,1,0,0.75,0.75,true
          1,1,0.75,1,0.25,false
          1,1,1,1.5,0.5,false
          1,1,1.5,2,0.5,true
          1,1,2,3,1,false
          1,1,3,4,1,true
    expect:
      format: csv
      rows: |
        start_s,end_s,began_unseen,ended_unseen
        0,2,true,false
        3,4,false,true
