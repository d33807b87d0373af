# Wayhouse's settings. Each comes from the environment or from .env; see .env.example.
# For a second warehouse, copy `default` under another name and pass that as --profile.
version: 0.1.1
default:
  WAYHOUSE_HOME: {{ env_var('WAYHOUSE_HOME', '') | tojson }}

  POSTGRES_HOST: {{ env_var('POSTGRES_HOST', '') | tojson }}
  POSTGRES_PORT: {{ env_var('POSTGRES_PORT', '') | tojson }}
  POSTGRES_DBNAME: {{ env_var('POSTGRES_DBNAME', '') | tojson }}
  POSTGRES_USER: {{ env_var('POSTGRES_USER', '') | tojson }}
  POSTGRES_PASSWORD: {{ env_var('POSTGRES_PASSWORD', '') | tojson }}
  POSTGRES_ENABLED: {{ env_var('POSTGRES_ENABLED', '') | tojson }}

  GCS_BUCKET: {{ env_var('GCS_BUCKET', '') | tojson }}
  GCS_PREFIX: {{ env_var('GCS_PREFIX', '') | tojson }}
  GOOGLE_SERVICE_ACC_KEY_FILEPATH: {{ env_var('GOOGLE_SERVICE_ACC_KEY_FILEPATH', '') | tojson }}

  DASK_SCHEDULER_ADDRESS: {{ env_var('DASK_SCHEDULER_ADDRESS', '') | tojson }}

  TAXI_URL: {{ env_var('TAXI_URL', '') | tojson }}
  TAXI_MIRROR_URL: {{ env_var('TAXI_MIRROR_URL', '') | tojson }}
  ZONES_URL: {{ env_var('ZONES_URL', '') | tojson }}
  TOLLS_URL: {{ env_var('TOLLS_URL', '') | tojson }}
  PNEUMA_URL: {{ env_var('PNEUMA_URL', '') | tojson }}
  AIR_URL: {{ env_var('AIR_URL', '') | tojson }}
