-- A warehouse of storage format 1 with generated rows, as pg_dump wrote it. Never edit it.
CREATE SCHEMA meta;
CREATE SCHEMA raw;
CREATE SCHEMA raw_parts;
CREATE TABLE meta.format (
    version integer
);
CREATE TABLE meta.rejects (
    line bigint,
    reason text,
    text text,
    source_id bigint
);
CREATE TABLE meta.sources (
    dataset text,
    name text,
    location text,
    sha256 text,
    rows_read bigint,
    rows_loaded bigint,
    rows_rejected bigint,
    loaded_at timestamp with time zone,
    row_counts jsonb,
    is_named boolean,
    content_key text,
    source_id bigint NOT NULL,
    CONSTRAINT sources_check CHECK ((rows_read = (rows_loaded + rows_rejected)))
);
CREATE TABLE raw.air_indicators (
    indicator_id integer,
    indicator text,
    label text,
    unit text,
    source_id bigint
);
CREATE TABLE raw.air_readings (
    measured_at timestamp with time zone,
    value double precision,
    station_id integer,
    indicator_id integer,
    is_missing boolean,
    indicator text,
    source_id bigint
);
CREATE TABLE raw.air_stations (
    lat double precision,
    lon double precision,
    station_id integer,
    name text,
    kind text,
    source_id bigint
);
CREATE TABLE raw.counts (
    place text,
    "Bikes" bigint,
    source_id bigint
);
CREATE TABLE raw.fhv_trips (
    pickup_at timestamp without time zone,
    dropoff_at timestamp without time zone,
    pickup_zone_id smallint,
    dropoff_zone_id smallint,
    shared_ride smallint,
    dispatching_base text,
    affiliated_base text,
    other_fields jsonb,
    source_id bigint
);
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
    source_id bigint
);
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
    source_id bigint
);
CREATE TABLE raw.pneuma_points (
    time_s double precision,
    lat double precision,
    lon double precision,
    speed_kmh double precision,
    lon_acc_ms2 double precision,
    lat_acc_ms2 double precision,
    track_id integer,
    source_id bigint
);
CREATE TABLE raw.pneuma_tracks (
    distance_m double precision,
    avg_speed_kmh double precision,
    track_id integer,
    vehicle_type text,
    source_id bigint
);
CREATE TABLE raw.taxi_zone_shapes (
    zone_id smallint,
    borough text,
    zone text,
    geometry jsonb,
    source_id bigint
);
CREATE TABLE raw.taxi_zones (
    zone_id smallint,
    borough text,
    zone text,
    service_zone text,
    source_id bigint
);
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
    source_id bigint
);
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
    source_id bigint
);
CREATE TABLE raw_parts.source_54443194619047_03ef28b2 (
    distance_m double precision,
    avg_speed_kmh double precision,
    track_id integer,
    vehicle_type text,
    source_id bigint DEFAULT '54443194619047'::bigint,
    CONSTRAINT source_54443194619047_03ef28b2_source_id_check CHECK ((source_id = '54443194619047'::bigint))
)
INHERITS (raw.pneuma_tracks);
CREATE TABLE raw_parts.source_54443194619047_cdb26e14 (
    time_s double precision,
    lat double precision,
    lon double precision,
    speed_kmh double precision,
    lon_acc_ms2 double precision,
    lat_acc_ms2 double precision,
    track_id integer,
    source_id bigint DEFAULT '54443194619047'::bigint,
    CONSTRAINT source_54443194619047_cdb26e14_source_id_check CHECK ((source_id = '54443194619047'::bigint))
)
INHERITS (raw.pneuma_points);
INSERT INTO meta.format VALUES (1);
INSERT INTO meta.rejects VALUES (4, '1 fields where 5 are expected', 'not a trip', 32749123551100);
INSERT INTO meta.sources VALUES ('taxi', 'green_tripdata_2024-01', '/data/green_tripdata_2024-01.csv', '4ef6fc405b4d4ae51fa3fe69b305e5fdcf979d195729b3a3d87d2ecf8664cb29', 4, 3, 1, '2027-01-02 11:02:26.425503+00', '{"meta.rejects": 1, "raw.green_trips": 3}', true, '7449193e024a5ff26db737f7de1f600922d98cd3deca5d11584df48348f127de', 32749123551100);
INSERT INTO meta.sources VALUES ('air', 'air_8_2024_1', '/data/air_8_2024_1.csv', 'e86e1cca700a9876a77e98107e06f69034a8f2c42fa88abb0c65b6029d1e8af7', 4, 4, 0, '2027-01-02 11:02:26.651961+00', '{"raw.air_readings": 4}', true, '96694b12c3218dc9aa7c5f6be02c380d81346e3b8333689c682b957bf518c5ae', 143027249580427);
INSERT INTO meta.sources VALUES ('zones', 'taxi_zone_lookup', '/data/taxi_zone_lookup.csv', 'dde8065c8c84b4a7663ade96eed0dd83e51996f86112999c175916790334940d', 2, 2, 0, '2027-01-02 11:02:26.833272+00', '{"raw.taxi_zones": 2}', true, 'c76907260bd3eba06a84757a04c2128a55522c44b9c3f09bb047c712dde22448', 243982468322925);
INSERT INTO meta.sources VALUES ('table', 'counts-871f8568', '/data/counts.csv', '3ae67861b5bc755169314e1656018e304248d50064fa0be18444cb683f87ac07', 2, 2, 0, '2027-01-02 11:02:26.980109+00', '{"raw.counts": 2}', false, '871f85689f4b468f7c08fb9ac146de5d9956f3d4af92c988aaef647d77646f93', 81749311969322);
INSERT INTO meta.sources VALUES ('tolls', 'tolldata-6a5857af', '/data/tolldata.tgz', '09b11a8b8a5b708e4f9a79cca430503dd3242908bdf830945e6d70e96331ff70', 2, 2, 0, '2027-01-02 11:02:27.203673+00', '{"raw.toll_passages": 2}', false, '6a5857af5e0e12a3f0d618cebedf87b14db2af9b6280a85e29f7c6ee25e4055b', 169864325837128);
INSERT INTO meta.sources VALUES ('pneuma', '20181024_d1_0830_0900', '/data/20181024_d1_0830_0900.csv', '2bf63b388496799fd6eaa0c5d8d6d317936cdfde0737193d070af5c92f0407d1', 2, 2, 0, '2027-01-02 11:02:27.323364+00', '{"raw.pneuma_points": 3, "raw.pneuma_tracks": 2}', true, '4fdf603b74319dc3caec5b5c3739da870d8d5df1cddc3bbdacf1cfbf6474d6d5', 54443194619047);
INSERT INTO raw.air_readings VALUES ('2023-12-31 23:00:00+00', 5.5, 8, NULL, false, 'O3', 143027249580427);
INSERT INTO raw.air_readings VALUES ('2023-12-31 22:00:00+00', 6, 8, NULL, false, 'O3', 143027249580427);
INSERT INTO raw.air_readings VALUES ('2023-12-31 23:00:00+00', 7, 8, NULL, false, 'PM10', 143027249580427);
INSERT INTO raw.air_readings VALUES ('2023-12-31 22:00:00+00', 8.5, 8, NULL, false, 'PM10', 143027249580427);
INSERT INTO raw.counts VALUES ('007', 12, 81749311969322);
INSERT INTO raw.counts VALUES ('008', NULL, 81749311969322);
INSERT INTO raw.green_trips VALUES ('2024-01-05 08:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9.5, NULL, NULL, NULL, NULL, NULL, NULL, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"new_column": "x"}', 32749123551100);
INSERT INTO raw.green_trips VALUES ('2024-01-06 09:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12.25, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 32749123551100);
INSERT INTO raw.green_trips VALUES ('2024-01-07 10:00:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, 0, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 32749123551100);
INSERT INTO raw.taxi_zones VALUES (1, 'Queens', 'Queens 1', 'Boro Zone', 243982468322925);
INSERT INTO raw.taxi_zones VALUES (2, 'Bronx', 'Bronx 2', 'Boro Zone', 243982468322925);
INSERT INTO raw.toll_passages VALUES (1, '2021-08-19 09:08:34', 3878597, 'CAR', 2, 4588, 'PC1E0BE86', 'PTC', 'VC965', 169864325837128);
INSERT INTO raw.toll_passages VALUES (2, '2021-08-08 19:02:08', 5382327, 'TRUCK', 4, 4477, 'PC682C3F9', 'PTC', 'VCB43', 169864325837128);
INSERT INTO raw_parts.source_54443194619047_03ef28b2 VALUES (0.2, 20.5, 1, 'Car', 54443194619047);
INSERT INTO raw_parts.source_54443194619047_03ef28b2 VALUES (0, 20.5, 2, 'Bus', 54443194619047);
INSERT INTO raw_parts.source_54443194619047_cdb26e14 VALUES (0, 37.98, 23.73, 20.5, 0.1, 0.1, 1, 54443194619047);
INSERT INTO raw_parts.source_54443194619047_cdb26e14 VALUES (0.04, 37.98, 23.73, 20.5, 0.1, 0.1, 1, 54443194619047);
INSERT INTO raw_parts.source_54443194619047_cdb26e14 VALUES (0, 37.98, 23.73, 20.5, 0.1, 0.1, 2, 54443194619047);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_content_key_key UNIQUE (content_key);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_name_key UNIQUE (name);
ALTER TABLE ONLY meta.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (source_id);
CREATE INDEX rejects_source_id_idx ON meta.rejects USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX air_indicators_source_id_idx ON raw.air_indicators USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX air_readings_source_id_station_id_measured_at_idx ON raw.air_readings USING brin (source_id, station_id, measured_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX air_stations_source_id_idx ON raw.air_stations USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX counts_source_id_idx ON raw.counts USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX fhv_trips_source_id_pickup_at_idx ON raw.fhv_trips USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX fhvhv_trips_source_id_pickup_at_idx ON raw.fhvhv_trips USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX green_trips_source_id_pickup_at_idx ON raw.green_trips USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX pneuma_points_source_id_track_id_idx ON raw.pneuma_points USING brin (source_id, track_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX pneuma_tracks_source_id_idx ON raw.pneuma_tracks USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX taxi_zone_shapes_source_id_idx ON raw.taxi_zone_shapes USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX taxi_zones_source_id_idx ON raw.taxi_zones USING brin (source_id) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX toll_passages_source_id_passed_at_idx ON raw.toll_passages USING brin (source_id, passed_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX yellow_trips_source_id_pickup_at_idx ON raw.yellow_trips USING brin (source_id, pickup_at) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX source_54443194619047_cdb26e14_track_id_idx ON raw_parts.source_54443194619047_cdb26e14 USING brin (track_id) WITH (pages_per_range='32', autosummarize='on');
