models:
  - name: stg_toll_passages
    description: One passage as one delivery reports it.
    columns: &passage_columns
      - &source_id {name: source_id, description: "The delivery, in marts.loads."}
      - {name: row_id, description: Unique only inside its delivery.}
      - {name: passed_at, description: "When, on the operator's clock."}
      - &day {name: day, description: The day on that clock.}
      - {name: vehicle_number, description: The anonymised registration number.}
      - &vehicle_type {name: vehicle_type, description: "CAR, VAN or TRUCK."}
      - {name: axles, description: The number of axles.}
      - &plaza_id {name: plaza_id, description: The toll plaza.}
      - {name: plaza_code, description: The plaza's accounting code.}
      - &payment_code {name: payment_code, description: "The way of payment, such as PTE."}
      - {name: vehicle_code, description: The plaza's category for the vehicle.}
      - {name: is_heavy, description: "Whether it is a truck, or has toll_heavy_axles or more."}

  - name: int_toll_days
    description: One day that one delivery has passages of.
    columns:
      - <<: *source_id
        data_tests:
          - relationships:
              name: toll_days_have_their_source
              arguments: {to: "source('meta', 'sources')", field: source_id}
      - *day
      - {name: delivered, description: "Its rows on that day, repeats included."}

  - name: toll_passages
    description: >
      One vehicle passing one plaza at one time. Of several reports, the last to be loaded counts.
    data_tests:
      - key:
          name: toll_passages_key
          arguments: {columns: [passed_at, vehicle_number, plaza_id]}
          config: {where: passed_at is not null and vehicle_number is not null}
    columns: *passage_columns

  - name: toll_hourly
    description: The passages of one type of vehicle, paid in one way, at one plaza in one hour.
    data_tests:
      - key:
          name: toll_hourly_key
          arguments: {columns: [hour_at, plaza_id, vehicle_type, payment_code]}
    columns:
      - *day
      - &hour {name: hour, description: "Hour of the day, 0 to 23."}
      - {name: hour_at, description: Start of the hour.}
      - *plaza_id
      - *vehicle_type
      - *payment_code
      - &weekday {name: weekday, description: "1 is Monday, 7 Sunday."}
      - &weekday_name {name: weekday_name, description: Mon to Sun.}
      - &passages {name: passages, description: "Passages, each counted once."}
      - &heavy {name: heavy_passages, description: Those of heavy vehicles.}

  - name: int_toll_hours
    description: One hour that the deliveries cover, with or without a passage.
    columns: [*day, *weekday, *hour]

  - name: toll_weekdays
    description: One day of the week, over all plazas. Compare them by passages_per_day.
    columns:
      - *weekday
      - *weekday_name
      - *passages
      - *heavy
      - {name: hours, description: The hours of such days that the deliveries cover.}
      - name: passages_per_day
        description: Passages on a mean such day; NULL unless each of its 24 hours is covered.

  - name: toll_plazas
    description: One plaza, over all days.
    columns:
      - *plaza_id
      - *passages
      - *heavy
      - &heavy_share {name: heavy_share, description: heavy_passages / passages.}
      - {name: peak_hour, description: "Its busiest hour of the day; of equals, the earliest."}
      - {name: peak_hour_passages, description: "Passages in that hour of the day, over all days."}

  - name: toll_peak_hours
    description: One hour of the day, over all plazas and days.
    columns:
      - *hour
      - *passages
      - *heavy
      - *heavy_share
      - {name: share_of_day, description: Its share of a mean day's passages.}
      - {name: rank, description: "1 for the busiest, by passages_per_day."}
      - {name: days, description: The days on which the deliveries cover this hour.}
      - {name: passages_per_day, description: passages / days.}

unit_tests:
  - name: a_passage_counts_once_whatever_its_row_id
    model: toll_passages
    given:
      - input: source('meta', 'sources')
        rows: [{source_id: 1, arrived_at: 2024-01-01}, {source_id: 2, arrived_at: 2024-01-02}]
      - input: ref('stg_toll_passages')
        format: csv
        rows: |
          source_id,row_id,passed_at,vehicle_number,plaza_id
          1,1,2021-08-02 18:23:45,500,4001
          2,7,2021-08-02 18:23:45,500,4001
          2,1,2021-08-02 18:23:45,501,4001
          2,2,2021-08-02 18:23:45,,4001
          2,3,2021-08-02 18:23:45,,4001
    expect:
      format: csv
      rows: |
        source_id,row_id
        2,7
        2,1
        2,2
        2,3

  - name: a_plaza_has_its_peak_hour_and_heavy_share
    model: toll_plazas
    given:
      - input: ref('toll_hourly')
        format: csv
        rows: |
          plaza_id,hour,passages,heavy_passages
          1,8,3,1
          1,8,2,0
          1,17,3,1
    expect:
      rows:
        - {plaza_id: 1, passages: 8, heavy_share: 0.25, peak_hour: 8, peak_hour_passages: 5}
