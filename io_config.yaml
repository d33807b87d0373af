# Wayhouse's settings. Each comes from the environment or from .env; see .env.example.
# For a second warehouse, copy `default` under another name and pass that as --profile.
# To Mage's SQL blocks, `default` is the warehouse in use, be it the private server or the demo's.
{% macro postgres(name) -%}
{{ (env_var('WAYHOUSE_SQL_' ~ name) or env_var(name, '')) | tojson }}
{%- endmacro %}
version: 0.1.1
default:
  WAYHOUSE_HOME: {{ env_var('WAYHOUSE_HOME', '') | tojson }}

  POSTGRES_HOST: {{ postgres('POSTGRES_HOST') }}
  POSTGRES_PORT: {{ postgres('POSTGRES_PORT') }}
  POSTGRES_DBNAME: {{ postgres('POSTGRES_DBNAME') }}
  POSTGRES_USER: {{ postgres('POSTGRES_USER') }}
  POSTGRES_PASSWORD: {{ postgres('POSTGRES_PASSWORD') }}
  POSTGRES_SCHEMA: mage  # where SQL blocks put the rows of `df_1`, and their own results
  POSTGRES_URL: {{ env_var('POSTGRES_URL', '') | tojson }}
  POSTGRES_SSLMODE: {{ env_var('POSTGRES_SSLMODE', '') | tojson }}
  POSTGRES_ENABLED: {{ env_var('POSTGRES_ENABLED', '') | tojson }}
  POSTGRES_READER_USER: {{ env_var('POSTGRES_READER_USER', '') | tojson }}
  POSTGRES_READER_PASSWORD: {{ env_var('POSTGRES_READER_PASSWORD', '') | tojson }}

  GCS_BUCKET: {{ env_var('GCS_BUCKET', '') | tojson }}
  GCS_PREFIX: {{ env_var('GCS_PREFIX', '') | tojson }}
  GOOGLE_SERVICE_ACC_KEY_FILEPATH: {{ env_var('GOOGLE_SERVICE_ACC_KEY_FILEPATH', '') | tojson }}

  DASK_SCHEDULER_ADDRESS: {{ env_var('DASK_SCHEDULER_ADDRESS', '') | tojson }}

  MART_VARIABLES: {{ env_var('MART_VARIABLES', '') | tojson }}
  MART_PROJECT: {{ env_var('MART_PROJECT', '') | tojson }}

  MAGE_PASSWORD: {{ env_var('MAGE_PASSWORD', '') | tojson }}
  SLACK_WEBHOOK_URL: {{ env_var('SLACK_WEBHOOK_URL', '') | tojson }}
  NOTIFY_EMAIL_TO: {{ env_var('NOTIFY_EMAIL_TO', '') | tojson }}
  NOTIFY_EMAIL_FROM: {{ env_var('NOTIFY_EMAIL_FROM', '') | tojson }}
  SMTP_HOST: {{ env_var('SMTP_HOST', '') | tojson }}
  SMTP_PORT: {{ env_var('SMTP_PORT', '') | tojson }}
  SMTP_USER: {{ env_var('SMTP_USER', '') | tojson }}
  SMTP_PASSWORD: {{ env_var('SMTP_PASSWORD', '') | tojson }}

  TAXI_URL: {{ env_var('TAXI_URL', '') | tojson }}
  TAXI_MIRROR_URL: {{ env_var('TAXI_MIRROR_URL', '') | tojson }}
  ZONES_URL: {{ env_var('ZONES_URL', '') | tojson }}
  TOLLS_URL: {{ env_var('TOLLS_URL', '') | tojson }}
  PNEUMA_URL: {{ env_var('PNEUMA_URL', '') | tojson }}
  AIR_URL: {{ env_var('AIR_URL', '') | tojson }}
