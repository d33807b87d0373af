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
      - &duration
        name: duration_s
        description: Seconds that really passed; NULL if a clock change leaves that open.
      - &surcharge {name: surcharge_amount, description: "Extras, taxes, surcharges and fees in dollars."}
      - &licence {name: licence, description: The company's licence; fhvhv only.}
      - {name: driver_pay, description: The driver's pay in dollars; fhvhv only.}
      - {name: wait_s, description: Seconds from the order to the pickup; fhvhv only.}

  - name: int_taxi_periods
    description: One source whose name gives no month, with the months that its pickups give.
    data_tests:
      - key: {name: int_taxi_periods_key, arguments: {columns: [source_id]}}
    columns:
      - *source_id
      - &months {name: months, description: The months that it covers; any other date is stray.}
      - &main_month {name: main_month, description: "Its fullest month, which takes its stray trips."}

  - name: stg_taxi_sources
    description: One taxi source, with its service and its months, unless its rows went to another table.
    columns:
      - *source_id
      - &source {name: source, description: The source's name.}
      - *service
      - &rows_read {name: rows_read, description: Rows in its file.}
      - &rows_rejected {name: rows_rejected, description: Rows that could not be read.}
      - *main_month
      - *months
      - &rows_filtered {name: rows_filtered, description: Rows that a transformer left out.}

  - name: int_taxi_months
    description: One source that feeds one month of one service, be it trips or the zones' shapes.
    columns:
      - *service
      - &month
        name: month
        description: First day of the source's month; by pickup time if its name gives none.
      - *source_id
      - *main_month

  - name: stg_taxi_trips
    description: One trip of any service, with its month, amounts in cents and flags. None is left out yet.
    columns:
      - *source_id
      - *service
      - *month
      - *pickup_at
      - *dropoff_at
      - *duration
      - *from_id
      - *to_id
      - &route_id {name: route_id, description: "Both zones in one number that is never NULL, to join by."}
      - *passengers
      - *distance
      - *vendor_id
      - *rate_code
      - *payment_type
      - *trip_type
      - *licence
      - &fare_cents {name: fare_cents, description: Fare in cents.}
      - &tip_cents {name: tip_cents, description: Tip in cents.}
      - &tolls_cents {name: tolls_cents, description: Tolls in cents.}
      - &surcharge_cents {name: surcharge_cents, description: "Extras, taxes, surcharges and fees in cents."}
      - &total_cents {name: total_cents, description: Total charged in cents.}
      - &pay_cents {name: driver_pay_cents, description: The driver's pay in cents.}
      - name: wait_s
        description: Seconds from the order to the pickup; NULL below zero or over taxi_longest_wait_min.
      - {name: is_metered, description: Whether it is yellow or green.}
      - &counted {name: is_counted, description: False only for a ride with zero passengers.}
      - {name: is_negative, description: Whether its total is below zero.}
      - &stray {name: has_stray_date, description: The pickup is outside the source's months.}
      - &odd_duration
        name: has_odd_duration
        description: It took no time, less than none, or more than taxi_longest_trip_h.
      - &odd_distance
        name: has_odd_distance
        description: Its length is negative or over taxi_longest_trip_mi.
      - &zero_distance
        name: has_zero_distance
        description: Its length is zero, so it was not measured or did not move.
      - &odd_speed
        name: has_odd_speed
        description: Its length and duration give more than taxi_highest_mph.
      - &odd_amount
        name: has_odd_amount
        description: Total, fare or tip is negative or over taxi_highest_total.

  - name: int_taxi_refunds
    description: One ride that a source both charges and refunds, in two rows with opposite totals.
    columns:
      - *source_id
      - *service
      - *month
      - *pickup_at
      - *dropoff_at
      - *from_id
      - *route_id
      - {name: charged_cents, description: The total of the row that is cancelled.}
      - &refunds
        name: refunds
        description: Trips with is_refund. They and the trips that they cancel both count in trips.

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
      - *surcharge
      - *zero_distance
      - *odd_speed
      - name: is_refund
        description: Its total is negative, and a row with the same times and zones has the opposite.
      - {name: is_refunded, description: It is the row that such a refund cancels.}

  - name: int_taxi_hours
    description: The trips that one service began in one zone in one hour.
    columns:
      - *service
      - *month
      - {name: hour_at, description: Start of the hour; NULL for stray dates.}
      - *from_id
      - &trips {name: trips, description: "Trips, but for those with zero passengers."}
      - &priced {name: priced_trips, description: Trips that have a total. Divide revenue by this.}
      - *total_cents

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
      - &revenue
        name: revenue
        description: Sum of the totals of priced_trips in dollars; NULL if there are none, as for fhv and fhvhv.
      - *priced

  - name: taxi_daily
    description: The trips that one of the four services began in one zone on one day.
    columns: [*service, *month, *day, *from_id, *from_zone, *from_borough, *trips, *revenue, *priced]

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
      hour. Stray dates are left out. Compare weekdays by trips_per_day.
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
      - {name: days, description: The days of this weekday that the month's sources cover.}
      - name: trips_per_day
        description: trips / days. It adds up over zones and hours, but not over months.

  - name: int_taxi_tallies
    description: The trips of one source, month and pickup zone that share a payment code, licence and flags.
    columns:
      - *source_id
      - *service
      - *month
      - *from_id
      - *payment_type
      - *licence
      - *counted
      - *stray
      - *odd_duration
      - *odd_distance
      - *zero_distance
      - *odd_speed
      - *odd_amount
      - {name: shows_tip, description: "Whether they were paid by card, and have a fare and a tip, if only of 0."}
      - {name: trips, description: How many they are.}
      - {name: known_durations, description: Those with a duration.}
      - {name: known_passenger_counts, description: Those with a passenger count.}
      - {name: known_distances, description: Those with a length.}
      - {name: known_totals, description: Those with a total.}
      - {name: known_fares, description: Those with a fare.}
      - {name: known_driver_pays, description: Those with a driver's pay.}
      - {name: known_waits, description: Those with a waiting time.}
      - *distance
      - *total_cents
      - *fare_cents
      - *tip_cents
      - *tolls_cents
      - *surcharge_cents
      - *pay_cents
      - {name: wait_s, description: Sum of the waiting times.}
      - {name: first_pickup_at, description: The earliest pickup.}
      - {name: last_pickup_at, description: The latest pickup.}

  - name: taxi_zone_month
    description: >
      The yellow or green trips of one month from one zone. It adds up to taxi_trips to the cent.
    data_tests:
      - key:
          name: taxi_zone_month_key
          arguments: {columns: [service, month, pickup_zone_id]}
          config: {tags: [thorough]}
    columns:
      - *service
      - *month
      - *from_id
      - *from_zone
      - *from_borough
      - *trips
      - *revenue
      - {name: measured_trips, description: "Trips whose length is known, over zero and not odd."}
      - {name: distance_mi, description: Sum of the lengths of measured_trips.}
      - *priced
      - &fares {name: fares, description: Sum of the fares in dollars.}
      - &tips {name: tips, description: Sum of the tips in dollars; cash tips are not recorded.}
      - &toll_sum {name: tolls, description: Sum of the tolls in dollars.}
      - &surcharges {name: surcharges, description: "Sum of the extras, taxes, surcharges and fees in dollars."}
      - {name: unitemised, description: "revenue less its four parts, which often do not add up to it."}
      - *refunds

  - name: taxi_ride_hailing
    description: The fhvhv trips of one company in one month from one zone.
    columns:
      - *service
      - *month
      - *from_id
      - *from_zone
      - *from_borough
      - {name: company, description: "Uber, Lyft, Via, Juno, or an unlisted licence."}
      - *trips
      - {name: priced_trips, description: Trips that have a fare. Divide the next four by this.}
      - *fares
      - *tips
      - *toll_sum
      - *surcharges
      - {name: paid_trips, description: Trips whose driver's pay is known.}
      - {name: driver_pay, description: "Sum of that pay in dollars, without tolls and tips."}
      - {name: waited_trips, description: "Trips picked up after their order, within taxi_longest_wait_min."}
      - {name: wait_s, description: Sum of their seconds from the order to the pickup.}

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
      - {name: card_trips, description: "Trips paid by card, with a fare, a recorded tip and no odd amount."}
      - {name: card_fares, description: Sum of their fares in dollars.}
      - {name: card_tips, description: Sum of their tips in dollars.}
      - {name: tip_rate, description: "card_tips / card_fares. Over several rows, divide the sums."}
      - *priced
      - *fares
      - *tips
      - *toll_sum
      - *surcharges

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
      - &timed {name: timed_trips, description: "Trips whose duration is known, and whose duration and speed are not odd."}
      - &seconds {name: duration_s, description: Sum of the durations of timed_trips.}
      - &p10 {name: minutes_p10, description: A tenth of timed_trips were quicker.}
      - &p50 {name: minutes_p50, description: Their median duration.}
      - &p90 {name: minutes_p90, description: A tenth of timed_trips were slower.}
      - *priced

  - name: taxi_routes
    description: The trips that one of the four services made from one zone to another in one month.
    columns: [
      *service, *month, *from_id, *from_zone, *from_borough, *to_id, *to_zone, *to_borough,
      *trips, *revenue, *timed, *seconds, *p10, *p50, *p90, *priced,
    ]

  - name: taxi_airport_trips
    description: >
      One service's trips to, from or within one airport in one month. A trip between airports is
      in both.
    columns:
      - *service
      - *month
      - {name: airport, description: "JFK, LaGuardia or Newark."}
      - {name: direction, description: "from, to, or within for a trip that began and ended there."}
      - *trips
      - *revenue
      - *timed
      - *seconds
      - *priced

  - name: taxi_fares
    description: >
      Percentiles of the fares of yellow, green or fhvhv in one month. Trips with no recorded
      payment cost more and their share varies, so compare months by the recorded_ columns.
    data_tests:
      - key: {name: taxi_fares_key, arguments: {columns: [service, month]}}
    columns:
      - *service
      - *month
      - {name: trips, description: Trips with a fare over zero and no odd amount.}
      - {name: fare_p10, description: 10th percentile in dollars.}
      - {name: fare_p25, description: Lower quartile in dollars.}
      - {name: fare_p50, description: Median in dollars.}
      - {name: fare_p75, description: Upper quartile in dollars.}
      - {name: fare_p90, description: 90th percentile in dollars.}
      - {name: fare_p99, description: 99th percentile in dollars.}
      - {name: recorded_trips, description: Those of them with a payment code other than Flex Fare.}
      - {name: recorded_fare_p10, description: 10th percentile of recorded_trips.}
      - {name: recorded_fare_p25, description: Lower quartile of recorded_trips.}
      - {name: recorded_fare_p50, description: Median of recorded_trips.}
      - {name: recorded_fare_p75, description: Upper quartile of recorded_trips.}
      - {name: recorded_fare_p90, description: 90th percentile of recorded_trips.}
      - {name: recorded_fare_p99, description: 99th percentile of recorded_trips.}
      - {name: unrecorded_trips, description: "The others, which include all of fhvhv."}
      - {name: unrecorded_fare_p10, description: 10th percentile of unrecorded_trips.}
      - {name: unrecorded_fare_p25, description: Lower quartile of unrecorded_trips.}
      - {name: unrecorded_fare_p50, description: Median of unrecorded_trips.}
      - {name: unrecorded_fare_p75, description: Upper quartile of unrecorded_trips.}
      - {name: unrecorded_fare_p90, description: 90th percentile of unrecorded_trips.}
      - {name: unrecorded_fare_p99, description: 99th percentile of unrecorded_trips.}

  - name: taxi_quality
    description: What became of the rows of one taxi source.
    data_tests:
      - holds:
          name: every_taxi_row_is_accounted_for
          arguments: {condition: rows_read = rows_rejected + rows_filtered + zero_passengers + trips}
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
      - {name: flagged, description: "Trips with at least one of the six flags, whose names begin with has_."}
      - {name: stray_dates, description: Trips with has_stray_date.}
      - {name: odd_durations, description: Trips with has_odd_duration.}
      - {name: odd_distances, description: Trips with has_odd_distance.}
      - {name: odd_amounts, description: Trips with has_odd_amount.}
      - {name: unknown_durations, description: "Trips with no end, or with one that a clock change blurs."}
      - {name: no_zone, description: "Trips with no pickup zone, or with one outside 1 to 263."}
      - {name: unknown_passengers, description: Yellow and green trips with no passenger count.}
      - *rows_filtered
      - {name: zero_distances, description: Trips with has_zero_distance.}
      - {name: odd_speeds, description: Trips with has_odd_speed.}
      - *refunds
      - *priced
      - *revenue
      - name: zero_passenger_revenue
        description: The dollars that cleaning leaves out. With revenue, it is the total of the stored rows.
      - {name: odd_amount_revenue, description: The part of revenue that comes from odd_amounts.}
      - {name: refunded, description: The dollars that refunds take back; revenue is net of them.}
      - *main_month
