seeds:
  - name: air_limits
    description: >
      One limit of one standard: Directive 2008/50/EC (EU), Directive (EU) 2024/2881 (EU 2030) or
      the WHO's guidelines of 2021. The values are second-hand; check them before you rely on them.
    config: {column_types: {limit_value: double precision, allowed: integer}}
    data_tests:
      - key: {name: air_limits_key, arguments: {columns: [standard, indicator, period]}}
    columns:
      - {name: standard, description: "EU, EU 2030 or WHO 2021."}
      - {name: indicator, description: The pollutant.}
      - name: period
        description: What is compared; "8 hours" is the day's highest 8-hour mean.
        data_tests:
          - accepted_values: {arguments: {values: [hour, 8 hours, day, year]}}
      - {name: limit_value, description: In µg/m³. Only a higher value exceeds it.}
      - {name: allowed, description: Exceedances allowed in a year.}

  - name: pneuma_vehicle_sizes
    description: One type of vehicle, with the size that the publisher gives it.
    config: {column_types: {length_m: double precision, width_m: double precision}}
    columns:
      - {name: vehicle_type, description: As the recordings spell it., data_tests: [unique]}
      - {name: length_m, description: Length.}
      - {name: width_m, description: Width.}

  - name: taxi_airports
    description: One airport.
    config: {column_types: {zone_id: smallint}}
    columns:
      - {name: zone_id, description: Its taxi zone., data_tests: [unique]}
      - {name: airport, description: Its name.}

  - name: taxi_codes
    description: One code of the trip records, with its meaning.
    config: {column_types: {code: smallint}}
    data_tests:
      - key: {name: taxi_codes_key, arguments: {columns: [field, code]}}
    columns:
      - {name: field, description: "vendor, rate, payment or trip_type."}
      - {name: code, description: As in the raw tables.}
      - {name: meaning, description: As in the marts.}
