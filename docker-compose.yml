# Start it with `python docker/start.py`; see docs/docker.md.
name: wayhouse

x-wayhouse: &wayhouse
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - home:/var/lib/wayhouse
    - ./inbox:/var/lib/wayhouse/inbox:ro

x-with-warehouse: &with-warehouse
  <<: *wayhouse
  env_file:
    - path: .env
      required: false
  depends_on:
    postgres: {condition: service_healthy}

# These override .env, whose values are for a Wayhouse outside Docker.
x-settings: &settings
  WAYHOUSE_HOME: /var/lib/wayhouse
  POSTGRES_HOST: postgres
  POSTGRES_PORT: "5432"
  POSTGRES_DBNAME: wayhouse
  POSTGRES_USER: wayhouse
  POSTGRES_PASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env, or run python docker/start.py}

services:
  mage:
    <<: *with-warehouse
    environment:
      <<: *settings
      MAGE_PASSWORD: ${MAGE_PASSWORD:?set it in .env, or run python docker/start.py}
      MAGE_PUBLIC_HOST: http://127.0.0.1:${MAGE_PORT:-6789}
      DASK_SCHEDULER_ADDRESS: ${DASK_SCHEDULER_ADDRESS:-}
    ports:
      - 127.0.0.1:${MAGE_PORT:-6789}:6789
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:6789/api/status')"]
      interval: 10s
      start_period: 3m

  superset:
    <<: *with-warehouse
    command: wayhouse dashboards --host 0.0.0.0 --port 8088
    environment: *settings
    ports:
      - 127.0.0.1:${SUPERSET_PORT:-8088}:8088
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8088/health')"]
      interval: 10s
      start_period: 20m # it installs Superset at its first start

  postgres:
    image: postgres:17.6-bookworm
    restart: unless-stopped
    # As for the private server, in mage_project/services/postgres/server.py.
    command: >-
      postgres -c wal_level=minimal -c max_wal_senders=0 -c max_wal_size=2GB
      -c shared_buffers=256MB -c work_mem=32MB -c maintenance_work_mem=128MB
      -c max_locks_per_transaction=512 -c random_page_cost=1.1 -c jit=off
    shm_size: 1gb
    environment:
      POSTGRES_DB: wayhouse
      POSTGRES_USER: wayhouse
      POSTGRES_PASSWORD: *postgres-password
    volumes:
      - postgres:/var/lib/postgresql/data
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    healthcheck:
      # Over TCP, on which the temporary server of the first start does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wayhouse]
      interval: 5s
      start_period: 1m

  pgadmin:
    image: dpage/pgadmin4:9.8
    restart: unless-stopped
    environment:
      PGADMIN_DEFAULT_EMAIL: owner@example.com
      PGADMIN_DEFAULT_PASSWORD: ${PGADMIN_PASSWORD:?set it in .env, or run python docker/start.py}
      PGADMIN_LISTEN_ADDRESS: 0.0.0.0
      PGADMIN_LISTEN_PORT: "5050"
      PGADMIN_DISABLE_POSTFIX: "true"
      PGADMIN_CONFIG_UPGRADE_CHECK_ENABLED: "False"
    volumes:
      - pgadmin:/var/lib/pgadmin
      - ./docker/pgadmin-servers.json:/pgadmin4/servers.json:ro
    ports:
      - 127.0.0.1:${PGADMIN_PORT:-5050}:5050
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:5050/misc/ping"]
      interval: 10s
      start_period: 3m

  # Dask has no login and runs whatever it is sent, so none of its ports is published.
  dask-scheduler:
    <<: *wayhouse
    profiles: [dask]
    command: dask scheduler --port 8786 --no-dashboard --dashboard-address 127.0.0.1:0
    volumes: []
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8786))"]
      interval: 10s
      start_period: 1m

  dask-worker:
    <<: *wayhouse
    profiles: [dask]
    command: >-
      dask worker tcp://dask-scheduler:8786 --worker-port 8790
      --nworkers 1 --nthreads 2 --memory-limit 4GiB --no-dashboard --dashboard-address 127.0.0.1:0
    deploy: {replicas: 2}
    depends_on:
      dask-scheduler: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection((socket.gethostname(), 8790))"]
      interval: 10s
      start_period: 1m

volumes:
  home:
  postgres:
  pgadmin:
