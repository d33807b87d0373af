models:
  - name: stg_taxi_services
    description: One raw trip of any of the four services, in the columns that they can share.
    columns:
      - &service {name: service, description: "yellow, green, fhv or fhvhv."}
      - &source_id {name: source_id, description: "The source, in marts.loads."}
      - &pickup_at {name: pickup_at, description: "Start, on New York's wall clock."}
      - &dropoff_at {name: dropoff_at, description: "End, on New York's wall clock."}
      - &from_id {name: pickup_zone_id, description: Zone of the start; NULL if not recorded.}
      - &to_id {name: dropoff_zone_id, description: Zone of the end; NULL if not recorded.}
      - &distance {name: distance_mi, description: Length in miles.}
      - &fare {name: fare_amount, description: Fare in dollars.}
      - &tip {name: tip_amount, description: Tip in dollars; cash tips are not recorded.}
      - &tolls {name: tolls_amount, description: Tolls in dollars.}
      - &passengers {name: passenger_count, description: NULL if not recorded.}
      - &vendor_id {name: vendor_id, description: Code of the meter's vendor.}
      - &rate_code {name: rate_code, description: Code of the tariff.}
      - &payment_type {name: payment_type, description: Code of the way of payment.}
      - &total {name: total_amount, description: Total charged in dollars; yellow and green only.}
      - &trip_type {name: trip_type, description: Code of street hail or dispatch; green only.}
      - {name: reported_duration_s, description: The duration as reported; fhvhv only.}

  - name: int_taxi_periods
    description: One source whose name gives no month, with the months that its pickups give.
    data_tests:
      - key: {name: int_taxi_periods_key, arguments: {columns: [source_id]}}
    columns:
      - *source_id
      - &months {name: months, description: The months that it covers; any other date is stray.}
      - &main_month {name: main_month, description: "Its fullest month, which takes its stray trips."}

  - name: stg_taxi_sources
    description: One taxi source, with its service and the months that it covers.
    columns:
      - *source_id
      - &source {name: source, description: The source's name.}
      - *service
      - &rows_read {name: rows_read, description: Rows in its file.}
      - &rows_rejected {name: rows_rejected, description: Rows that could not be read.}
      - *main_month
      - *months

  - name: int_taxi_months
    description: One source that feeds one month of one service.
    columns:
      - *service
      - &month
        name: month
        description: First day of the source's month; by pickup time if its name gives none.
      - *source_id

  - name: stg_taxi_trips
    description: One trip of any service, with its month, duration and flags. None is left out yet.
    columns:
      - *source_id
      - *service
      - *month
      - *pickup_at
      - *dropoff_at
      - &duration
        name: duration_s
        description: Seconds that really passed; NULL if a clock change leaves that open.
      - *from_id
      - *to_id
      - *passengers
      - *distance
      - *vendor_id
      - *rate_code
      - *payment_type
      - *trip_type
      - *fare
      - *tip
      - *tolls
      - *total
      - {name: is_metered, description: Whether it is yellow or green.}
      - {name: is_counted, description: False only for a ride with zero passengers.}
      - &stray {name: has_stray_date, description: The pickup is outside the source's months.}
      - &odd_duration
        name: has_odd_duration
        description: It took no time, less than none, or more than taxi_longest_trip_h.
      - &odd_distance
        name: has_odd_distance
        description: Its length is negative or over taxi_longest_trip_mi.
      - &odd_amount
        name: has_odd_amount
        description: Total, fare or tip is negative or over taxi_highest_total, or the total is missing.

  - name: taxi_trips
    description: >
      One yellow or green trip. Only rides with zero passengers are left out; odd trips are flagged.
      A view of raw, which reads least when filtered on source_id or pickup_at.
    columns:
      - *source_id
      - *service
      - *month
      - *pickup_at
      - *dropoff_at
      - *duration
      - *from_id
      - &from_zone {name: pickup_zone, description: "Its name, its id if that is not loaded, or Unknown."}
      - &from_borough {name: pickup_borough, description: "Its borough, or Unknown."}
      - *to_id
      - &to_zone {name: dropoff_zone, description: "Its name, its id if that is not loaded, or Unknown."}
      - &to_borough {name: dropoff_borough, description: "Its borough, or Unknown."}
      - *passengers
      - *distance
      - {name: vendor, description: "The meter's vendor; an unlisted code reads Code 5."}
      - {name: rate, description: "The tariff, such as Standard or JFK."}
      - &payment {name: payment, description: "The way of payment, such as Card or Cash."}
      - {name: trip_type, description: Street hail or Dispatch; Unknown for yellow.}
      - *fare
      - *tip
      - *tolls
      - *total
      - *stray
      - *odd_duration
      - *odd_distance
      - *odd_amount

  - name: int_taxi_hours
    description: The trips that one service began in one zone in one hour.
    columns:
      - *service
      - *month
      - {name: hour_at, description: Start of the hour; NULL for stray dates.}
      - *from_id
      - &trips {name: trips, description: "Trips, but for those with zero passengers."}
      - &revenue {name: revenue, description: Sum of their totals in dollars; NULL for fhv and fhvhv.}

  - name: int_taxi_days
    description: The rows of taxi_daily, before zones are named.
    data_tests:
      - key: {name: taxi_daily_key, arguments: {columns: [service, month, day, pickup_zone_id]}}
    columns:
      - *service
      - *month
      - &day {name: day, description: "Day of the pickup; NULL for stray dates, which so stay in totals."}
      - *from_id
      - *trips
      - *revenue

  - name: taxi_daily
    description: The trips that one of the four services began in one zone on one day.
    columns: [*service, *month, *day, *from_id, *from_zone, *from_borough, *trips, *revenue]

  - name: int_taxi_week_hours
    description: The rows of taxi_demand, before zones are named.
    data_tests:
      - key:
          name: taxi_demand_key
          arguments: {columns: [service, month, pickup_zone_id, weekday, hour]}
    columns:
      - *service
      - *month
      - *from_id
      - &weekday {name: weekday, description: "1 is Monday, 7 Sunday."}
      - &hour {name: hour, description: "Hour of the pickup, 0 to 23."}
      - *trips

  - name: taxi_demand
    description: >
      The trips that one of the four services began in one zone and month, on one weekday in one
      hour. Stray dates are left out.
    columns:
      - *service
      - *month
      - *from_id
      - *from_zone
      - *from_borough
      - *weekday
      - {name: weekday_name, description: Mon to Sun.}
      - *hour
      - *trips

  - name: int_taxi_payments
    description: The yellow or green trips of one month and pickup zone with one payment code.
    data_tests:
      - key:
          name: taxi_payments_key
          arguments: {columns: [service, month, pickup_zone_id, payment_type]}
    columns:
      - *service
      - *month
      - *from_id
      - *payment_type
      - *trips
      - *revenue
      - &measured {name: measured_trips, description: Trips whose length is known and not odd.}
      - &miles {name: distance_mi, description: Sum of the lengths of measured_trips.}
      - &card_trips {name: card_trips, description: "Trips paid by card, with a fare and no odd amount."}
      - &card_fares {name: card_fares, description: Sum of their fares in dollars.}
      - &card_tips {name: card_tips, description: Sum of their tips in dollars.}

  - name: taxi_zone_month
    description: >
      The yellow or green trips of one month from one zone. It adds up to taxi_trips to the cent.
    columns:
      [*service, *month, *from_id, *from_zone, *from_borough, *trips, *revenue, *measured, *miles]

  - name: taxi_payments
    description: The yellow or green trips of one month and pickup zone that were paid in one way.
    columns:
      - *service
      - *month
      - *from_id
      - *from_zone
      - *from_borough
      - *payment
      - *trips
      - *revenue
      - *card_trips
      - *card_fares
      - *card_tips
      - {name: tip_rate, description: "card_tips / card_fares. Over several rows, divide the sums."}

  - name: int_taxi_routes
    description: The rows of taxi_routes, before zones are named.
    data_tests:
      - key:
          name: taxi_routes_key
          arguments: {columns: [service, month, pickup_zone_id, dropoff_zone_id]}
    columns:
      - *service
      - *month
      - *from_id
      - *to_id
      - *trips
      - *revenue
      - &timed {name: timed_trips, description: Trips whose duration is known and not odd.}
      - &seconds {name: duration_s, description: Sum of the durations of timed_trips.}
      - &p10 {name: minutes_p10, description: A tenth of timed_trips were quicker.}
      - &p50 {name: minutes_p50, description: Their median duration.}
      - &p90 {name: minutes_p90, description: A tenth of timed_trips were slower.}

  - name: taxi_routes
    description: The trips that one of the four services made from one zone to another in one month.
    columns: [
      *service, *month, *from_id, *from_zone, *from_borough, *to_id, *to_zone, *to_borough,
      *trips, *revenue, *timed, *seconds, *p10, *p50, *p90,
    ]

  - name: taxi_airport_trips
    description: >
      One service's trips to or from one airport in one month. A trip between airports is in both.
    columns:
      - *service
      - *month
      - {name: airport, description: "JFK, LaGuardia or Newark."}
      - {name: direction, description: "from, or to."}
      - *trips
      - *revenue
      - *timed
      - *seconds

  - name: taxi_fares
    description: Percentiles of the fares of yellow, green or fhvhv in one month.
    data_tests:
      - key: {name: taxi_fares_key, arguments: {columns: [service, month]}}
    columns:
      - *service
      - *month
      - {name: trips, description: Trips with a fare and no odd amount.}
      - {name: fare_p10, description: 10th percentile in dollars.}
      - {name: fare_p25, description: Lower quartile in dollars.}
      - {name: fare_p50, description: Median in dollars.}
      - {name: fare_p75, description: Upper quartile in dollars.}
      - {name: fare_p90, description: 90th percentile in dollars.}
      - {name: fare_p99, description: 99th percentile in dollars.}

  - name: taxi_quality
    description: What became of the rows of one taxi source.
    data_tests:
      - holds:
          name: every_taxi_row_is_accounted_for
          arguments: {condition: rows_read = rows_rejected + zero_passengers + trips}
    columns:
      - <<: *source_id
        data_tests:
          - unique
          - relationships:
              name: taxi_quality_has_its_source
              arguments: {to: "source('meta', 'sources')", field: source_id}
      - *source
      - *service
      - *rows_read
      - *rows_rejected
      - {name: zero_passengers, description: "Rides with zero passengers, which no mart has."}
      - {name: trips, description: "The rest, which the marts count. The figures below are among them."}
      - {name: flagged, description: Trips with at least one of the next four flags.}
      - {name: stray_dates, description: Trips with has_stray_date.}
      - {name: odd_durations, description: Trips with has_odd_duration.}
      - {name: odd_distances, description: Trips with has_odd_distance.}
      - {name: odd_amounts, description: Trips with has_odd_amount.}
      - {name: unknown_durations, description: "Trips with no end, or with one that a clock change blurs."}
      - {name: no_zone, description: "Trips with no pickup zone, or with one outside 1 to 263."}
      - {name: unknown_passengers, description: Yellow and green trips with no passenger count.}
