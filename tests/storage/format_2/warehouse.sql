-- A warehouse of storage format 2 with generated rows, as pg_dump wrote it. Never edit it.
CREATE SCHEMA marts;
CREATE SCHEMA meta;
CREATE SCHEMA raw;
CREATE TABLE meta.sources (
    dataset text,
    name text,
    location text,
    sha256 text,
    rows_read bigint,
    rows_loaded bigint,
    rows_rejected bigint,
    rows_filtered bigint,
    loaded_at timestamp with time zone,
    read_at timestamp with time zone,
    arrived_at timestamp with time zone,
    first_day date,
    last_day date,
    row_counts jsonb,
    is_named boolean,
    pipeline text,
    code text,
    options jsonb,
    path text,
    address_key text,
    content_key text,
    rows_key text,
    source_id bigint NOT NULL,
    CONSTRAINT every_row_is_accounted_for CHECK ((rows_read = ((rows_loaded + rows_rejected) + rows_filtered)))
);
ALTER TABLE ONLY meta.sources REPLICA IDENTITY FULL;
COMMENT ON TABLE meta.sources IS 'One stored source: a taxi month, a recording, a station-month, a delivery.';
COMMENT ON COLUMN meta.sources.dataset IS 'The dataset that it belongs to.';
COMMENT ON COLUMN meta.sources.name IS 'The publisher''s name, or the file''s with a mark of its content.';
COMMENT ON COLUMN meta.sources.location IS 'The path or URL that it came from.';
COMMENT ON COLUMN meta.sources.sha256 IS 'The file''s checksum; for a folder, that of its files'' checksums.';
COMMENT ON COLUMN meta.sources.rows_read IS 'Always rows_loaded + rows_rejected + rows_filtered.';
COMMENT ON COLUMN meta.sources.rows_loaded IS 'Trips, passages, readings, zones or vehicles.';
COMMENT ON COLUMN meta.sources.rows_rejected IS 'Its rows in meta.rejects.';
COMMENT ON COLUMN meta.sources.rows_filtered IS 'Dropped by transformers; negative if they added rows.';
COMMENT ON COLUMN meta.sources.loaded_at IS 'When its rows were written into this warehouse.';
COMMENT ON COLUMN meta.sources.read_at IS 'When its file was last read.';
COMMENT ON COLUMN meta.sources.arrived_at IS 'Its place in the order of loading, which lasts.';
COMMENT ON COLUMN meta.sources.first_day IS 'For trips and readings: the first day, strays aside.';
COMMENT ON COLUMN meta.sources.last_day IS 'The last such day.';
COMMENT ON COLUMN meta.sources.row_counts IS 'Its rows by table, such as {"raw.pneuma_points": 60765}.';
COMMENT ON COLUMN meta.sources.is_named IS 'Whether a later file of the same name replaces it.';
COMMENT ON COLUMN meta.sources.pipeline IS 'The pipeline that loaded it.';
COMMENT ON COLUMN meta.sources.code IS 'A checksum of the reader and the transformers that made it.';
COMMENT ON COLUMN meta.sources.options IS 'What it was read with, such as {"station": "8"}.';
COMMENT ON COLUMN meta.sources.path IS 'The file that was read; for a URL, its download.';
COMMENT ON COLUMN meta.sources.address_key IS 'Equal for the same path or whole URL.';
COMMENT ON COLUMN meta.sources.content_key IS 'Equal for the same bytes, however named or archived.';
COMMENT ON COLUMN meta.sources.rows_key IS 'Equal for sources that may hold the same rows.';
COMMENT ON COLUMN meta.sources.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.counts (
    _row bigint,
    place text,
    "Bikes" bigint,
    source_id bigint
);
ALTER TABLE ONLY raw.counts REPLICA IDENTITY FULL;
COMMENT ON COLUMN raw.counts.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE VIEW marts.counts AS
 SELECT aged.place,
    aged."Bikes",
    aged.source_id
   FROM ( SELECT delivered._row,
            delivered.place,
            delivered."Bikes",
            delivered.source_id,
            row_number() OVER (PARTITION BY delivered.place ORDER BY sources.arrived_at DESC NULLS LAST, delivered._row DESC) AS _age
           FROM (raw.counts delivered
             LEFT JOIN meta.sources ON ((sources.source_id = delivered.source_id)))) aged
  WHERE ((aged._age = 1) OR (aged.place IS NULL));
COMMENT ON VIEW marts.counts IS 'The latest row of each place in raw.counts.';
CREATE TABLE meta.format (
    version integer,
    is_complete boolean
);
ALTER TABLE ONLY meta.format REPLICA IDENTITY FULL;
CREATE TABLE meta.pipelines (
    pipeline text NOT NULL,
    dataset text NOT NULL,
    code text NOT NULL,
    checked_at timestamp with time zone NOT NULL
);
COMMENT ON TABLE meta.pipelines IS 'The code of one pipeline when Wayhouse last looked. Sources with another are out of date.';
CREATE TABLE meta.refusals (
    dataset text,
    location text,
    reason text NOT NULL,
    refused_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY meta.refusals REPLICA IDENTITY FULL;
COMMENT ON TABLE meta.refusals IS 'One file that was refused, until it loads or is gone.';
CREATE TABLE meta.rejects (
    line bigint,
    reason text,
    text text,
    source_id bigint
);
ALTER TABLE ONLY meta.rejects REPLICA IDENTITY FULL;
COMMENT ON TABLE meta.rejects IS 'One row of a source that could not be read.';
COMMENT ON COLUMN meta.rejects.line IS 'Its line in the file, from 1; in Parquet and JSON, its row.';
COMMENT ON COLUMN meta.rejects.reason IS 'Why it could not be read.';
COMMENT ON COLUMN meta.rejects.text IS 'The row as delivered.';
COMMENT ON COLUMN meta.rejects.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE meta.unloaded (
    source_id bigint NOT NULL,
    unloaded_at timestamp with time zone NOT NULL
);
COMMENT ON TABLE meta.unloaded IS 'One source that was unloaded or replaced, so that no other home''s lake brings it back.';
CREATE TABLE raw.air_indicators (
    indicator_id integer,
    indicator text,
    label text,
    unit text,
    source_id bigint
);
ALTER TABLE ONLY raw.air_indicators REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.air_indicators IS 'One of the service''s indicators. Several ids can share a name.';
COMMENT ON COLUMN raw.air_indicators.indicator_id IS 'The service''s id.';
COMMENT ON COLUMN raw.air_indicators.indicator IS 'Its name in air_readings.';
COMMENT ON COLUMN raw.air_indicators.label IS 'What it measures, in the publisher''s words.';
COMMENT ON COLUMN raw.air_indicators.unit IS 'The unit that the catalogue claims; gases are sent in another.';
COMMENT ON COLUMN raw.air_indicators.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.air_readings (
    measured_at timestamp with time zone,
    value double precision,
    station_id integer,
    indicator_id integer,
    is_missing boolean,
    indicator text,
    unit text,
    source_id bigint
);
ALTER TABLE ONLY raw.air_readings REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.air_readings IS 'One indicator''s value at one station in one hour.';
COMMENT ON COLUMN raw.air_readings.measured_at IS 'The hour.';
COMMENT ON COLUMN raw.air_readings.value IS 'As sent, in `unit`. The marts convert ppb to µg/m³.';
COMMENT ON COLUMN raw.air_readings.station_id IS 'The station; 8 is Tartu.';
COMMENT ON COLUMN raw.air_readings.indicator_id IS 'The service''s id for the indicator; NULL from CSV.';
COMMENT ON COLUMN raw.air_readings.is_missing IS 'True for a zero that stands for a missing value.';
COMMENT ON COLUMN raw.air_readings.indicator IS 'PM10, PM2.5, O3, NO2, SO2, CO, TEMP, WS10, WD10, ...';
COMMENT ON COLUMN raw.air_readings.unit IS 'What the value was sent in, such as ppb; NULL if not known.';
COMMENT ON COLUMN raw.air_readings.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.air_stations (
    lat double precision,
    lon double precision,
    station_id integer,
    name text,
    kind text,
    source_id bigint
);
ALTER TABLE ONLY raw.air_stations REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.air_stations IS 'One monitoring station.';
COMMENT ON COLUMN raw.air_stations.lat IS 'Latitude.';
COMMENT ON COLUMN raw.air_stations.lon IS 'Longitude.';
COMMENT ON COLUMN raw.air_stations.station_id IS 'The service''s id.';
COMMENT ON COLUMN raw.air_stations.name IS 'The place.';
COMMENT ON COLUMN raw.air_stations.kind IS 'URBAN, BACKGROUND or INDUSTRY.';
COMMENT ON COLUMN raw.air_stations.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.fhv_trips (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    shared_ride smallint,
    dispatching_base text,
    affiliated_base text,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.fhv_trips REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.fhv_trips IS 'One trip in a for-hire vehicle.';
COMMENT ON COLUMN raw.fhv_trips.pickup_at IS 'Start of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.fhv_trips.dropoff_at IS 'End of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.fhv_trips.pickup_zone_id IS 'Zone of the start.';
COMMENT ON COLUMN raw.fhv_trips.dropoff_zone_id IS 'Zone of the end.';
COMMENT ON COLUMN raw.fhv_trips.shared_ride IS 'Set if the ride was shared.';
COMMENT ON COLUMN raw.fhv_trips.dispatching_base IS 'Licence of the base that dispatched the trip.';
COMMENT ON COLUMN raw.fhv_trips.affiliated_base IS 'Licence of the vehicle''s base.';
COMMENT ON COLUMN raw.fhv_trips.other_fields IS 'Values of the columns that Wayhouse does not know, by their names.';
COMMENT ON COLUMN raw.fhv_trips.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.fhv_trips._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.fhv_trips_part_0 (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    shared_ride smallint,
    dispatching_base text,
    affiliated_base text,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.fhv_trips_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.fhvhv_trips (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    requested_at timestamp without time zone,
    on_scene_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    tolls_amount double precision,
    black_car_fund double precision,
    sales_tax double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    airport_fee double precision,
    tip_amount double precision,
    driver_pay double precision,
    duration_s integer,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    shared_ride smallint,
    licence text,
    dispatching_base text,
    originating_base text,
    shared_request_flag text,
    shared_match_flag text,
    access_a_ride_flag text,
    wav_request_flag text,
    wav_match_flag text,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.fhvhv_trips REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.fhvhv_trips IS 'One trip with a high-volume service such as Uber or Lyft.';
COMMENT ON COLUMN raw.fhvhv_trips.pickup_at IS 'Start of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.fhvhv_trips.dropoff_at IS 'End of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.fhvhv_trips.requested_at IS 'When it was ordered.';
COMMENT ON COLUMN raw.fhvhv_trips.on_scene_at IS 'When the driver arrived.';
COMMENT ON COLUMN raw.fhvhv_trips.distance_mi IS 'Length in miles.';
COMMENT ON COLUMN raw.fhvhv_trips.fare_amount IS 'Fare before tolls, tips, taxes and fees, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.tolls_amount IS 'Tolls, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.black_car_fund IS 'Levy for the Black Car Fund, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.sales_tax IS 'Sales tax, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.congestion_surcharge IS 'New York State''s congestion surcharge, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.cbd_congestion_fee IS 'Fee for Manhattan''s congestion zone, from 2025, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.airport_fee IS 'Airport fee, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.tip_amount IS 'Tip, unless paid in cash, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.driver_pay IS 'The driver''s pay, without tolls and tips, in dollars.';
COMMENT ON COLUMN raw.fhvhv_trips.duration_s IS 'Length in seconds.';
COMMENT ON COLUMN raw.fhvhv_trips.pickup_zone_id IS 'Zone of the start.';
COMMENT ON COLUMN raw.fhvhv_trips.dropoff_zone_id IS 'Zone of the end.';
COMMENT ON COLUMN raw.fhvhv_trips.shared_ride IS 'Set if the ride was shared.';
COMMENT ON COLUMN raw.fhvhv_trips.licence IS 'The company''s licence, such as HV0003.';
COMMENT ON COLUMN raw.fhvhv_trips.dispatching_base IS 'Licence of the base that dispatched the trip.';
COMMENT ON COLUMN raw.fhvhv_trips.originating_base IS 'Licence of the base that took the order.';
COMMENT ON COLUMN raw.fhvhv_trips.shared_request_flag IS 'Y if the passenger agreed to share.';
COMMENT ON COLUMN raw.fhvhv_trips.shared_match_flag IS 'Y if the ride was shared.';
COMMENT ON COLUMN raw.fhvhv_trips.access_a_ride_flag IS 'Y if the trip was made for the MTA.';
COMMENT ON COLUMN raw.fhvhv_trips.wav_request_flag IS 'Y if a wheelchair-accessible vehicle was ordered.';
COMMENT ON COLUMN raw.fhvhv_trips.wav_match_flag IS 'Y if the vehicle was wheelchair-accessible.';
COMMENT ON COLUMN raw.fhvhv_trips.other_fields IS 'Values of the columns that Wayhouse does not know, by their names.';
COMMENT ON COLUMN raw.fhvhv_trips.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.fhvhv_trips._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.fhvhv_trips_part_0 (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    requested_at timestamp without time zone,
    on_scene_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    tolls_amount double precision,
    black_car_fund double precision,
    sales_tax double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    airport_fee double precision,
    tip_amount double precision,
    driver_pay double precision,
    duration_s integer,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    shared_ride smallint,
    licence text,
    dispatching_base text,
    originating_base text,
    shared_request_flag text,
    shared_match_flag text,
    access_a_ride_flag text,
    wav_request_flag text,
    wav_match_flag text,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.fhvhv_trips_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.green_trips (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    extra double precision,
    mta_tax double precision,
    tip_amount double precision,
    tolls_amount double precision,
    improvement_surcharge double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    total_amount double precision,
    pickup_lon double precision,
    pickup_lat double precision,
    dropoff_lon double precision,
    dropoff_lat double precision,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    passenger_count smallint,
    vendor_id smallint,
    rate_code smallint,
    payment_type smallint,
    store_and_forward text,
    vendor_text text,
    payment_text text,
    ehail_fee double precision,
    trip_type smallint,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL,
    minutes double precision
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.green_trips REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.green_trips IS 'One trip in a green taxi.';
COMMENT ON COLUMN raw.green_trips.pickup_at IS 'Start of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.green_trips.dropoff_at IS 'End of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.green_trips.distance_mi IS 'Length in miles.';
COMMENT ON COLUMN raw.green_trips.fare_amount IS 'Metered fare, in dollars.';
COMMENT ON COLUMN raw.green_trips.extra IS 'Rush-hour and night extras, in dollars.';
COMMENT ON COLUMN raw.green_trips.mta_tax IS 'MTA tax, in dollars.';
COMMENT ON COLUMN raw.green_trips.tip_amount IS 'Tip, unless paid in cash, in dollars.';
COMMENT ON COLUMN raw.green_trips.tolls_amount IS 'Tolls, in dollars.';
COMMENT ON COLUMN raw.green_trips.improvement_surcharge IS 'Improvement surcharge, in dollars.';
COMMENT ON COLUMN raw.green_trips.congestion_surcharge IS 'New York State''s congestion surcharge, in dollars.';
COMMENT ON COLUMN raw.green_trips.cbd_congestion_fee IS 'Fee for Manhattan''s congestion zone, from 2025, in dollars.';
COMMENT ON COLUMN raw.green_trips.total_amount IS 'Total charged, often not the sum of its parts, in dollars.';
COMMENT ON COLUMN raw.green_trips.pickup_lon IS 'Longitude of the start, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.green_trips.pickup_lat IS 'Latitude of the start, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.green_trips.dropoff_lon IS 'Longitude of the end, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.green_trips.dropoff_lat IS 'Latitude of the end, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.green_trips.pickup_zone_id IS 'Zone of the start.';
COMMENT ON COLUMN raw.green_trips.dropoff_zone_id IS 'Zone of the end.';
COMMENT ON COLUMN raw.green_trips.passenger_count IS 'As the driver entered it; NULL if not recorded.';
COMMENT ON COLUMN raw.green_trips.vendor_id IS 'Code of the meter''s vendor.';
COMMENT ON COLUMN raw.green_trips.rate_code IS 'Code of the tariff.';
COMMENT ON COLUMN raw.green_trips.payment_type IS 'Code of the way of payment.';
COMMENT ON COLUMN raw.green_trips.store_and_forward IS 'Y (or 1) if the meter held the record before sending it.';
COMMENT ON COLUMN raw.green_trips.vendor_text IS 'The vendor as early files spell it, such as CMT.';
COMMENT ON COLUMN raw.green_trips.payment_text IS 'The payment as early files spell it, such as CSH.';
COMMENT ON COLUMN raw.green_trips.ehail_fee IS 'E-hail fee, in dollars.';
COMMENT ON COLUMN raw.green_trips.trip_type IS '1 street hail, 2 dispatch.';
COMMENT ON COLUMN raw.green_trips.other_fields IS 'Values of the columns that Wayhouse does not know, by their names.';
COMMENT ON COLUMN raw.green_trips.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.green_trips._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.green_trips_part_0 (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    extra double precision,
    mta_tax double precision,
    tip_amount double precision,
    tolls_amount double precision,
    improvement_surcharge double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    total_amount double precision,
    pickup_lon double precision,
    pickup_lat double precision,
    dropoff_lon double precision,
    dropoff_lat double precision,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    passenger_count smallint,
    vendor_id smallint,
    rate_code smallint,
    payment_type smallint,
    store_and_forward text,
    vendor_text text,
    payment_text text,
    ehail_fee double precision,
    trip_type smallint,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL,
    minutes double precision
);
ALTER TABLE ONLY raw.green_trips_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.places (
    name text,
    geometry jsonb,
    source_id bigint
);
ALTER TABLE ONLY raw.places REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.places IS 'One named line or polygon.';
COMMENT ON COLUMN raw.places.name IS 'What the marts call it.';
COMMENT ON COLUMN raw.places.geometry IS 'GeoJSON, in longitude and latitude on WGS 84.';
COMMENT ON COLUMN raw.places.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.pneuma_points (
    time_s double precision,
    lat double precision,
    lon double precision,
    speed_kmh double precision,
    lon_acc_ms2 double precision,
    lat_acc_ms2 double precision,
    track_id integer,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.pneuma_points REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.pneuma_points IS 'One vehicle at one instant, about 25 times a second.';
COMMENT ON COLUMN raw.pneuma_points.time_s IS 'Seconds since the start of the recording.';
COMMENT ON COLUMN raw.pneuma_points.lat IS 'Latitude.';
COMMENT ON COLUMN raw.pneuma_points.lon IS 'Longitude.';
COMMENT ON COLUMN raw.pneuma_points.speed_kmh IS 'Speed.';
COMMENT ON COLUMN raw.pneuma_points.lon_acc_ms2 IS 'Acceleration along the heading; noisy.';
COMMENT ON COLUMN raw.pneuma_points.lat_acc_ms2 IS 'Acceleration across the heading; noisy.';
COMMENT ON COLUMN raw.pneuma_points.track_id IS 'The vehicle; unique only inside its recording.';
COMMENT ON COLUMN raw.pneuma_points.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.pneuma_points._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.pneuma_points_part_0 (
    time_s double precision,
    lat double precision,
    lon double precision,
    speed_kmh double precision,
    lon_acc_ms2 double precision,
    lat_acc_ms2 double precision,
    track_id integer,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.pneuma_points_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.pneuma_points_part_1187405253 (
    time_s double precision,
    lat double precision,
    lon double precision,
    speed_kmh double precision,
    lon_acc_ms2 double precision,
    lat_acc_ms2 double precision,
    track_id integer,
    source_id bigint DEFAULT '208131928745628'::bigint NOT NULL,
    _part integer DEFAULT 1187405253 NOT NULL,
    CONSTRAINT pneuma_points_part_1187405253__part_check CHECK ((_part = 1187405253)),
    CONSTRAINT pneuma_points_part_1187405253_source_id_check CHECK ((source_id = '208131928745628'::bigint))
);
ALTER TABLE ONLY raw.pneuma_points_part_1187405253 REPLICA IDENTITY FULL;
CREATE TABLE raw.pneuma_tracks (
    distance_m double precision,
    avg_speed_kmh double precision,
    track_id integer,
    vehicle_type text,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.pneuma_tracks REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.pneuma_tracks IS 'One vehicle in one recording.';
COMMENT ON COLUMN raw.pneuma_tracks.distance_m IS 'The distance that it covered, as published.';
COMMENT ON COLUMN raw.pneuma_tracks.avg_speed_kmh IS 'Its average speed, as published.';
COMMENT ON COLUMN raw.pneuma_tracks.track_id IS 'The vehicle; unique only inside its recording.';
COMMENT ON COLUMN raw.pneuma_tracks.vehicle_type IS 'Car, Taxi, Motorcycle, Bus, Medium or Heavy Vehicle, ...';
COMMENT ON COLUMN raw.pneuma_tracks.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.pneuma_tracks._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.pneuma_tracks_part_0 (
    distance_m double precision,
    avg_speed_kmh double precision,
    track_id integer,
    vehicle_type text,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.pneuma_tracks_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.pneuma_tracks_part_1629699334 (
    distance_m double precision,
    avg_speed_kmh double precision,
    track_id integer,
    vehicle_type text,
    source_id bigint DEFAULT '208131928745628'::bigint NOT NULL,
    _part integer DEFAULT 1629699334 NOT NULL,
    CONSTRAINT pneuma_tracks_part_1629699334__part_check CHECK ((_part = 1629699334)),
    CONSTRAINT pneuma_tracks_part_1629699334_source_id_check CHECK ((source_id = '208131928745628'::bigint))
);
ALTER TABLE ONLY raw.pneuma_tracks_part_1629699334 REPLICA IDENTITY FULL;
CREATE TABLE raw.taxi_zone_shapes (
    zone_id smallint,
    borough text,
    zone text,
    geometry jsonb,
    source_id bigint
);
ALTER TABLE ONLY raw.taxi_zone_shapes REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.taxi_zone_shapes IS 'One outline of a zone. A few zones have several, and a few none.';
COMMENT ON COLUMN raw.taxi_zone_shapes.zone_id IS 'The id that trips refer to.';
COMMENT ON COLUMN raw.taxi_zone_shapes.borough IS 'The borough.';
COMMENT ON COLUMN raw.taxi_zone_shapes.zone IS 'The zone''s name; names repeat, so group by id.';
COMMENT ON COLUMN raw.taxi_zone_shapes.geometry IS 'A GeoJSON Polygon or MultiPolygon.';
COMMENT ON COLUMN raw.taxi_zone_shapes.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.taxi_zones (
    zone_id smallint,
    borough text,
    zone text,
    service_zone text,
    source_id bigint
);
ALTER TABLE ONLY raw.taxi_zones REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.taxi_zones IS 'One taxi zone.';
COMMENT ON COLUMN raw.taxi_zones.zone_id IS 'The id that trips refer to.';
COMMENT ON COLUMN raw.taxi_zones.borough IS 'The borough.';
COMMENT ON COLUMN raw.taxi_zones.zone IS 'The zone''s name; names repeat, so group by id.';
COMMENT ON COLUMN raw.taxi_zones.service_zone IS 'Yellow Zone, Boro Zone, Airports or EWR.';
COMMENT ON COLUMN raw.taxi_zones.source_id IS 'The source that delivered the row, in meta.sources.';
CREATE TABLE raw.toll_passages (
    row_id bigint,
    passed_at timestamp without time zone,
    vehicle_number bigint,
    vehicle_type text,
    axles smallint,
    plaza_id integer,
    plaza_code text,
    payment_code text,
    vehicle_code text,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.toll_passages REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.toll_passages IS 'One vehicle passing one toll plaza, as one delivery reports it.';
COMMENT ON COLUMN raw.toll_passages.row_id IS 'Unique only inside its delivery.';
COMMENT ON COLUMN raw.toll_passages.passed_at IS 'When, on the operator''s clock; the files name no zone.';
COMMENT ON COLUMN raw.toll_passages.vehicle_number IS 'The anonymised registration number.';
COMMENT ON COLUMN raw.toll_passages.vehicle_type IS 'CAR, VAN or TRUCK, in upper case.';
COMMENT ON COLUMN raw.toll_passages.axles IS 'The number of axles.';
COMMENT ON COLUMN raw.toll_passages.plaza_id IS 'The toll plaza.';
COMMENT ON COLUMN raw.toll_passages.plaza_code IS 'The plaza''s accounting code.';
COMMENT ON COLUMN raw.toll_passages.payment_code IS 'The way of payment, such as PTE, PTP or PTC.';
COMMENT ON COLUMN raw.toll_passages.vehicle_code IS 'The plaza''s category for the vehicle.';
COMMENT ON COLUMN raw.toll_passages.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.toll_passages._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.toll_passages_part_0 (
    row_id bigint,
    passed_at timestamp without time zone,
    vehicle_number bigint,
    vehicle_type text,
    axles smallint,
    plaza_id integer,
    plaza_code text,
    payment_code text,
    vehicle_code text,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.toll_passages_part_0 REPLICA IDENTITY FULL;
CREATE TABLE raw.yellow_trips (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    extra double precision,
    mta_tax double precision,
    tip_amount double precision,
    tolls_amount double precision,
    improvement_surcharge double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    total_amount double precision,
    pickup_lon double precision,
    pickup_lat double precision,
    dropoff_lon double precision,
    dropoff_lat double precision,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    passenger_count smallint,
    vendor_id smallint,
    rate_code smallint,
    payment_type smallint,
    store_and_forward text,
    vendor_text text,
    payment_text text,
    airport_fee double precision,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
)
PARTITION BY LIST (_part);
ALTER TABLE ONLY raw.yellow_trips REPLICA IDENTITY FULL;
COMMENT ON TABLE raw.yellow_trips IS 'One trip in a yellow taxi.';
COMMENT ON COLUMN raw.yellow_trips.pickup_at IS 'Start of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.yellow_trips.dropoff_at IS 'End of the trip, on New York''s wall clock.';
COMMENT ON COLUMN raw.yellow_trips.distance_mi IS 'Length in miles.';
COMMENT ON COLUMN raw.yellow_trips.fare_amount IS 'Metered fare, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.extra IS 'Rush-hour and night extras, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.mta_tax IS 'MTA tax, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.tip_amount IS 'Tip, unless paid in cash, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.tolls_amount IS 'Tolls, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.improvement_surcharge IS 'Improvement surcharge, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.congestion_surcharge IS 'New York State''s congestion surcharge, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.cbd_congestion_fee IS 'Fee for Manhattan''s congestion zone, from 2025, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.total_amount IS 'Total charged, often not the sum of its parts, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.pickup_lon IS 'Longitude of the start, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.yellow_trips.pickup_lat IS 'Latitude of the start, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.yellow_trips.dropoff_lon IS 'Longitude of the end, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.yellow_trips.dropoff_lat IS 'Latitude of the end, before 2016-07; 0 means missing.';
COMMENT ON COLUMN raw.yellow_trips.pickup_zone_id IS 'Zone of the start.';
COMMENT ON COLUMN raw.yellow_trips.dropoff_zone_id IS 'Zone of the end.';
COMMENT ON COLUMN raw.yellow_trips.passenger_count IS 'As the driver entered it; NULL if not recorded.';
COMMENT ON COLUMN raw.yellow_trips.vendor_id IS 'Code of the meter''s vendor.';
COMMENT ON COLUMN raw.yellow_trips.rate_code IS 'Code of the tariff.';
COMMENT ON COLUMN raw.yellow_trips.payment_type IS 'Code of the way of payment.';
COMMENT ON COLUMN raw.yellow_trips.store_and_forward IS 'Y (or 1) if the meter held the record before sending it.';
COMMENT ON COLUMN raw.yellow_trips.vendor_text IS 'The vendor as early files spell it, such as CMT.';
COMMENT ON COLUMN raw.yellow_trips.payment_text IS 'The payment as early files spell it, such as CSH.';
COMMENT ON COLUMN raw.yellow_trips.airport_fee IS 'Airport fee, in dollars.';
COMMENT ON COLUMN raw.yellow_trips.other_fields IS 'Values of the columns that Wayhouse does not know, by their names.';
COMMENT ON COLUMN raw.yellow_trips.source_id IS 'The source that delivered the row, in meta.sources.';
COMMENT ON COLUMN raw.yellow_trips._part IS 'The partition that holds the row. It has no other meaning.';
CREATE TABLE raw.yellow_trips_part_0 (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    distance_mi double precision,
    fare_amount double precision,
    extra double precision,
    mta_tax double precision,
    tip_amount double precision,
    tolls_amount double precision,
    improvement_surcharge double precision,
    congestion_surcharge double precision,
    cbd_congestion_fee double precision,
    total_amount double precision,
    pickup_lon double precision,
    pickup_lat double precision,
    dropoff_lon double precision,
    dropoff_lat double precision,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    passenger_count smallint,
    vendor_id smallint,
    rate_code smallint,
    payment_type smallint,
    store_and_forward text,
    vendor_text text,
    payment_text text,
    airport_fee double precision,
    other_fields jsonb,
    source_id bigint,
    _part integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY raw.yellow_trips_part_0 REPLICA IDENTITY FULL;
ALTER TABLE ONLY raw.fhv_trips ATTACH PARTITION raw.fhv_trips_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.fhvhv_trips ATTACH PARTITION raw.fhvhv_trips_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.green_trips ATTACH PARTITION raw.green_trips_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.pneuma_points ATTACH PARTITION raw.pneuma_points_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.pneuma_points ATTACH PARTITION raw.pneuma_points_part_1187405253 FOR VALUES IN (1187405253);
ALTER TABLE ONLY raw.pneuma_tracks ATTACH PARTITION raw.pneuma_tracks_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.pneuma_tracks ATTACH PARTITION raw.pneuma_tracks_part_1629699334 FOR VALUES IN (1629699334);
ALTER TABLE ONLY raw.toll_passages ATTACH PARTITION raw.toll_passages_part_0 FOR VALUES IN (0);
ALTER TABLE ONLY raw.yellow_trips ATTACH PARTITION raw.yellow_trips_part_0 FOR VALUES IN (0);
INSERT INTO meta.format VALUES (2, true);
INSERT INTO meta.pipelines VALUES ('taxi', 'taxi', 'bc68c9d98c6b9ab3', '2027-01-04 15:34:55.918382+00');
INSERT INTO meta.pipelines VALUES ('air', 'air', 'c2e17c2ab7b4aafe', '2027-01-04 15:34:56.313414+00');
INSERT INTO meta.pipelines VALUES ('zones', 'zones', '4093d2c313852da8', '2027-01-04 15:34:56.772731+00');
INSERT INTO meta.pipelines VALUES ('pneuma', 'pneuma', 'b8896bd949304637', '2027-01-04 15:34:57.388717+00');
INSERT INTO meta.pipelines VALUES ('tolls', 'tolls', 'f65e7eb1d5633aa5', '2027-01-04 15:34:57.935247+00');
INSERT INTO meta.pipelines VALUES ('table', 'table', '36aaa7150c56f72a', '2027-01-04 15:34:58.799552+00');
INSERT INTO meta.rejects VALUES (4, '1 fields where 5 are expected', 'not a trip', 32749123551100);
INSERT INTO meta.sources VALUES ('taxi', 'green_tripdata_2024-01', '/tmp/generated/green_tripdata_2024-01.csv', '4ef6fc405b4d4ae51fa3fe69b305e5fdcf979d195729b3a3d87d2ecf8664cb29', 4, 2, 1, 1, '2027-01-04 15:34:55.815285+00', '2027-01-04 15:34:55.65118+00', '2027-01-04 15:34:55.65118+00', '2024-01-05', '2024-01-06', '{"meta.rejects": 1, "raw.green_trips": 2}', true, 'taxi', 'bc68c9d98c6b9ab3', '{}', '/tmp/generated/green_tripdata_2024-01.csv', 'c63c7537b2e9a421806a317039f1c49cbce4f8d01e7dbf64f1a8bc10a5f3bdf9', '7449193e024a5ff26db737f7de1f600922d98cd3deca5d11584df48348f127de', '92f895ea97a175aa47df63869ef499aa7642b86c8163a5a7cfecba49edad2827', 32749123551100);
INSERT INTO meta.sources VALUES ('air', 'air_8_2023_1', '/tmp/generated/air_8_2023_1.csv', 'bee30bebfa6d7b970335645fa9b4fb313b9dbfc98f5b551249b8fd8a766a4849', 9, 9, 0, 0, '2027-01-04 15:34:56.260695+00', '2027-01-04 15:34:56.171841+00', '2027-01-04 15:34:56.171841+00', '2023-01-31', '2023-01-31', '{"raw.air_readings": 9}', true, 'air', 'c2e17c2ab7b4aafe', '{}', '/tmp/generated/air_8_2023_1.csv', '4e2593f0bb471a0c5cf68fb1f354135f0501a4979cfdadc8ed1cd975b64b95fb', '72bdbb25d4f000e670bc0390f0b635091663c953420d26ddc40200fa98248cf8', 'b69d5c648316bdf01bf8c338f73f4e12ad9702749bc7b1308a1b168bbb677b1f', 86185881321354);
INSERT INTO meta.sources VALUES ('zones', 'taxi_zone_lookup', '/tmp/generated/taxi_zone_lookup.csv', 'ca8cf968be33005713e496f600721ef9ab5448dbb0d2760ae8c5ef4bbffd459d', 2, 2, 0, 0, '2027-01-04 15:34:56.714511+00', '2027-01-04 15:34:56.626474+00', '2027-01-04 15:34:56.626474+00', NULL, NULL, '{"raw.taxi_zones": 2}', true, 'zones', '4093d2c313852da8', '{}', '/tmp/generated/taxi_zone_lookup.csv', '9f5f5362900d7c0b0c3c2bf64bad264528053bb7e606fb60f0bb9544d4d146d0', '084f6d55f18521f10cf0fc0778fa91cfe0054cc9ca56e7652b371d4b84abe116', '9a45fcbc29ca0e94ba73488e6b00371c3b0e9db134826c5aff94246d647981fe', 268958205095784);
INSERT INTO meta.sources VALUES ('pneuma', '20181024_d1_0830_0900', '/tmp/generated/20181024_d1_0830_0900.csv', '94a5bfa730c62fa2af981dd6e5cde19d244126e9ef39b829d3e0a91a66201464', 1, 1, 0, 0, '2027-01-04 15:34:57.347613+00', '2027-01-04 15:34:57.168797+00', '2027-01-04 15:34:57.168797+00', NULL, NULL, '{"raw.pneuma_points": 3, "raw.pneuma_tracks": 1}', true, 'pneuma', 'b8896bd949304637', '{}', '/tmp/generated/20181024_d1_0830_0900.csv', 'ce880f7345b9f52193b08433e0f3e3330a7011f93f7157fa46aca928df4e050b', '58902190ec24b09023d28ff5fdc6685ff8cf4ea9669967ac710764bf9fcefd12', 'c5a9084a782dbb4506670d99917037350a48b6ab1b2e6be0ebe34d904e6b2ea2', 208131928745628);
INSERT INTO meta.sources VALUES ('tolls', 'tolldata-6a5857af', '/tmp/generated/tolldata.tgz', '09b11a8b8a5b708e4f9a79cca430503dd3242908bdf830945e6d70e96331ff70', 2, 2, 0, 0, '2027-01-04 15:34:57.880842+00', '2027-01-04 15:34:57.79612+00', '2027-01-04 15:34:57.79612+00', NULL, NULL, '{"raw.toll_passages": 2}', false, 'tolls', 'f65e7eb1d5633aa5', '{}', '/tmp/generated/tolldata.tgz', '115615fd0478e306d6c4f5e34358c203040150c174db15e746beeca814bffd21', '6a5857af5e0e12a3f0d618cebedf87b14db2af9b6280a85e29f7c6ee25e4055b', '79a1bf7a1c403bb03d44e52f9a6ca0a86f4e9a0bf992ecfbb46640e3ff241214', 169864325837128);
INSERT INTO meta.sources VALUES ('table', 'counts-33dc1f15', '/tmp/generated/counts.csv', 'b875318b8382a485c55682bf57ad6ef0d754b82510030179b34427916adb4734', 2, 2, 0, 0, '2027-01-04 15:34:58.706068+00', '2027-01-04 15:34:58.456651+00', '2027-01-04 15:34:58.456651+00', NULL, NULL, '{"raw.counts": 2}', false, 'table', '36aaa7150c56f72a', '{"key": "place", "table": "counts"}', '/tmp/generated/counts.csv', '63977173de37841afaecf4a0b99d2a49d300762f45e506573d79badaca9ad1f9', '33dc1f151376525306ec6637f85b2fc2745a34582a8235a300285a7edd9121ed', 'a8f0020a57a98d4de66a245f0f94ddaefcadf934a54efa38ff605c20e7d561cc', 27687450975796);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 0.9, 8, NULL, false, 'SO2', 'µg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 5.8, 8, NULL, false, 'NO2', 'µg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 0.32, 8, NULL, false, 'CO', 'mg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 43.8, 8, NULL, false, 'O3', 'µg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 27.4, 8, NULL, false, 'PM10', 'µg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 22, 8, NULL, false, 'PM2.5', 'µg/m³', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', -3.1, 8, NULL, false, 'TEMP', '°C', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 234, 8, NULL, false, 'WD10', '°', 86185881321354);
INSERT INTO raw.air_readings VALUES ('2023-01-31 21:00:00+00', 1.4, 8, NULL, false, 'WS10', 'm/s', 86185881321354);
INSERT INTO raw.counts VALUES (1, 'Bridge', 4, 27687450975796);
INSERT INTO raw.counts VALUES (2, 'Square', 7, 27687450975796);
INSERT INTO raw.green_trips_part_0 VALUES ('2024-01-05 08:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9.5, NULL, NULL, NULL, NULL, NULL, NULL, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"new_column": "x"}', 32749123551100, 0, NULL);
INSERT INTO raw.green_trips_part_0 VALUES ('2024-01-06 09:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12.25, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 32749123551100, 0, NULL);
INSERT INTO raw.pneuma_points_part_1187405253 VALUES (0, 37.977485, 23.732601, 32.4491, 0.274, 0.0005, 1, 208131928745628, 1187405253);
INSERT INTO raw.pneuma_points_part_1187405253 VALUES (0.04, 37.977487, 23.732605, 32.4896, 0.3158, 0.0286, 1, 208131928745628, 1187405253);
INSERT INTO raw.pneuma_points_part_1187405253 VALUES (0.08, 37.977489, 23.732608, 32.5424, 0.419, 0.0225, 1, 208131928745628, 1187405253);
INSERT INTO raw.pneuma_tracks_part_1629699334 VALUES (318.67, 21.256256, 1, 'Car', 208131928745628, 1629699334);
INSERT INTO raw.taxi_zones VALUES (1, 'EWR', 'Newark Airport', 'EWR', 268958205095784);
INSERT INTO raw.taxi_zones VALUES (2, 'Manhattan', 'Manhattan 1', 'Yellow Zone', 268958205095784);
INSERT INTO raw.toll_passages_part_0 VALUES (1, '2021-08-19 09:08:34', 3878597, 'CAR', 2, 4588, 'PC1E0BE86', 'PTC', 'VC965', 169864325837128, 0);
INSERT INTO raw.toll_passages_part_0 VALUES (2, '2021-08-08 19:02:08', 5382327, 'TRUCK', 4, 4477, 'PC682C3F9', 'PTC', 'VCB43', 169864325837128, 0);
ALTER TABLE ONLY meta.pipelines
    ADD CONSTRAINT pipelines_pkey PRIMARY KEY (pipeline, dataset);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_content_key_key UNIQUE (content_key);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_name_key UNIQUE (name);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (source_id);
ALTER TABLE ONLY meta.unloaded
    ADD CONSTRAINT unloaded_pkey PRIMARY KEY (source_id);
CREATE INDEX rejects_source_id_idx ON meta.rejects USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX sources_address_key_idx ON meta.sources USING btree (address_key);
CREATE INDEX sources_rows_key_idx ON meta.sources USING btree (rows_key);
CREATE INDEX air_indicators_source_id_idx ON raw.air_indicators USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX air_readings_source_id_station_id_measured_at_idx ON raw.air_readings USING brin (source_id, station_id, measured_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX air_stations_source_id_idx ON raw.air_stations USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX counts_source_id_idx ON raw.counts USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX fhv_trips_part_0_source_id_pickup_at_idx ON raw.fhv_trips_part_0 USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX fhvhv_trips_part_0_source_id_pickup_at_idx ON raw.fhvhv_trips_part_0 USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX green_trips_part_0_source_id_pickup_at_idx ON raw.green_trips_part_0 USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX places_source_id_idx ON raw.places USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX pneuma_points_part_0_source_id_track_id_idx ON raw.pneuma_points_part_0 USING brin (source_id, track_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX pneuma_points_part_1187405253_track_id_idx ON raw.pneuma_points_part_1187405253 USING brin (track_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX pneuma_tracks_part_0_source_id_idx ON raw.pneuma_tracks_part_0 USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX taxi_zone_shapes_source_id_idx ON raw.taxi_zone_shapes USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX taxi_zones_source_id_idx ON raw.taxi_zones USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX toll_passages_part_0_source_id_passed_at_idx ON raw.toll_passages_part_0 USING brin (source_id, passed_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX yellow_trips_part_0_source_id_pickup_at_idx ON raw.yellow_trips_part_0 USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON marts.counts FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON marts.counts IS '{"key": "place", "columns": ["_row", "place", "Bikes", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON meta.format FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON meta.format IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON meta.rejects FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON meta.rejects IS '{"columns": ["line", "reason", "text", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON meta.sources FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON meta.sources IS '{"columns": ["dataset", "name", "location", "sha256", "rows_read", "rows_loaded", "rows_rejected", "rows_filtered", "loaded_at", "read_at", "arrived_at", "first_day", "last_day", "row_counts", "is_named", "pipeline", "code", "options", "path", "address_key", "content_key", "rows_key", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.air_indicators FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.air_indicators IS '{"columns": ["indicator_id", "indicator", "label", "unit", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.air_readings FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.air_readings IS '{"columns": ["measured_at", "value", "station_id", "indicator_id", "is_missing", "indicator", "unit", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.air_stations FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.air_stations IS '{"columns": ["lat", "lon", "station_id", "name", "kind", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.counts FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.counts IS '{"columns": ["_row", "place", "Bikes", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.fhv_trips FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.fhv_trips IS '{"columns": ["pickup_at", "dropoff_at", "pickup_zone_id", "dropoff_zone_id", "shared_ride", "dispatching_base", "affiliated_base", "other_fields", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.fhv_trips_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.fhv_trips_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.fhvhv_trips FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.fhvhv_trips IS '{"columns": ["pickup_at", "dropoff_at", "requested_at", "on_scene_at", "distance_mi", "fare_amount", "tolls_amount", "black_car_fund", "sales_tax", "congestion_surcharge", "cbd_congestion_fee", "airport_fee", "tip_amount", "driver_pay", "duration_s", "pickup_zone_id", "dropoff_zone_id", "shared_ride", "licence", "dispatching_base", "originating_base", "shared_request_flag", "shared_match_flag", "access_a_ride_flag", "wav_request_flag", "wav_match_flag", "other_fields", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.fhvhv_trips_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.fhvhv_trips_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.green_trips FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.green_trips IS '{"columns": ["cbd_congestion_fee", "congestion_surcharge", "distance_mi", "dropoff_at", "dropoff_lat", "dropoff_lon", "dropoff_zone_id", "ehail_fee", "extra", "fare_amount", "improvement_surcharge", "minutes", "mta_tax", "other_fields", "passenger_count", "payment_text", "payment_type", "pickup_at", "pickup_lat", "pickup_lon", "pickup_zone_id", "rate_code", "source_id", "store_and_forward", "tip_amount", "tolls_amount", "total_amount", "trip_type", "vendor_id", "vendor_text"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.green_trips_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.green_trips_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.places FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.places IS '{"columns": ["name", "geometry", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_points FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_points IS '{"columns": ["time_s", "lat", "lon", "speed_kmh", "lon_acc_ms2", "lat_acc_ms2", "track_id", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_points_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_points_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_points_part_1187405253 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_points_part_1187405253 IS '{"source_id": 208131928745628}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_tracks FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_tracks IS '{"columns": ["distance_m", "avg_speed_kmh", "track_id", "vehicle_type", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_tracks_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_tracks_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.pneuma_tracks_part_1629699334 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.pneuma_tracks_part_1629699334 IS '{"source_id": 208131928745628}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.taxi_zone_shapes FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.taxi_zone_shapes IS '{"columns": ["zone_id", "borough", "zone", "geometry", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.taxi_zones FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.taxi_zones IS '{"columns": ["zone_id", "borough", "zone", "service_zone", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.toll_passages FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.toll_passages IS '{"columns": ["row_id", "passed_at", "vehicle_number", "vehicle_type", "axles", "plaza_id", "plaza_code", "payment_code", "vehicle_code", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.toll_passages_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.toll_passages_part_0 IS '{}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.yellow_trips FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.yellow_trips IS '{"columns": ["pickup_at", "dropoff_at", "distance_mi", "fare_amount", "extra", "mta_tax", "tip_amount", "tolls_amount", "improvement_surcharge", "congestion_surcharge", "cbd_congestion_fee", "total_amount", "pickup_lon", "pickup_lat", "dropoff_lon", "dropoff_lat", "pickup_zone_id", "dropoff_zone_id", "passenger_count", "vendor_id", "rate_code", "payment_type", "store_and_forward", "vendor_text", "payment_text", "airport_fee", "other_fields", "source_id"]}';
CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON raw.yellow_trips_part_0 FOR EACH STATEMENT WHEN (false) EXECUTE FUNCTION suppress_redundant_updates_trigger();
COMMENT ON TRIGGER made_by_wayhouse ON raw.yellow_trips_part_0 IS '{}';
