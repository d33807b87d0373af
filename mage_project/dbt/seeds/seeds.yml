seeds:
  - name: air_limits
    description: >
      One limit of one standard: Directive 2008/50/EC (EU), Directive (EU) 2024/2881 (EU 2030) or
      the WHO's guidelines of 2021. The values are second-hand; check them before you rely on them.
    config: {column_types: {limit_value: double precision, allowed: integer, years: integer}}
    data_tests:
      - key: {name: air_limits_key, arguments: {columns: [standard, indicator, period]}}
    columns:
      - {name: standard, description: "EU, EU 2030 or WHO 2021."}
      - {name: indicator, description: The pollutant.}
      - name: period
        description: >
          What is compared. "8 hours" is the day's highest 8-hour mean, and "peak season" the mean
          of those over ozone's highest six months in a row.
        data_tests:
          - accepted_values: {arguments: {values: [hour, 8 hours, day, peak season, year]}}
      - {name: limit_value, description: "In µg/m³ (CO in mg/m³). Only a higher value, unrounded, exceeds it."}
      - {name: allowed, description: Exceedances allowed in a year.}
      - {name: years, description: The years over which the exceedances are averaged., data_tests: [not_null]}

  - name: air_units
    description: One indicator, with its unit in the marts and the unit that the service sends it in.
    config: {column_types: {service_unit: text}}
    columns:
      - {name: indicator, description: Its name in air_readings., data_tests: [unique]}
      - {name: unit, description: Its unit in the marts and in saved CSV files.}
      - name: service_unit
        description: Taken for a row of the service that was stored with no unit; NULL if not known.

  - name: air_conversions
    description: One factor from a unit that a gas is sent in to its unit in the marts, at 20 °C.
    config: {column_types: {factor: numeric}}
    data_tests:
      - key: {name: air_conversions_key, arguments: {columns: [indicator, sent_unit]}}
    columns:
      - {name: indicator, description: The gas.}
      - {name: sent_unit, description: ppb or ppm.}
      - {name: factor, description: What a value is multiplied by.}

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

  - name: taxi_companies
    description: One holder of a high-volume licence.
    columns:
      - {name: licence, description: As in raw.fhvhv_trips., data_tests: [unique]}
      - {name: company, description: Its name.}

  - name: taxi_codes
    description: One code of the trip records, with its meaning.
    config: {column_types: {code: smallint}}
    data_tests:
      - key: {name: taxi_codes_key, arguments: {columns: [field, code]}}
    columns:
      - {name: field, description: "vendor, rate, payment or trip_type."}
      - {name: code, description: As in the raw tables.}
      - {name: meaning, description: As in the marts.}
