# Wayhouse sets the variables from its own settings, for its builds and for dbt blocks in Mage.
# Mage renders this file into the project's folder before dbt reads it. It alone has `variables`,
# and leaves the lookups to dbt, so that no password is written there.
wayhouse:
  target: warehouse
  outputs:
    warehouse:
      type: postgres
      host: >-
        {{ "{{ env_var('WAYHOUSE_SQL_POSTGRES_HOST') }}" if variables is defined
           else env_var('WAYHOUSE_SQL_POSTGRES_HOST') }}
      port: >-
        {{ "{{ env_var('WAYHOUSE_SQL_POSTGRES_PORT') | int }}" if variables is defined
           else env_var('WAYHOUSE_SQL_POSTGRES_PORT') | int }}
      dbname: >-
        {{ "{{ env_var('WAYHOUSE_SQL_POSTGRES_DBNAME') }}" if variables is defined
           else env_var('WAYHOUSE_SQL_POSTGRES_DBNAME') }}
      user: >-
        {{ "{{ env_var('WAYHOUSE_SQL_POSTGRES_USER') }}" if variables is defined
           else env_var('WAYHOUSE_SQL_POSTGRES_USER') }}
      password: >-
        {{ "{{ env_var('DBT_ENV_SECRET_PASSWORD') }}" if variables is defined
           else env_var('DBT_ENV_SECRET_PASSWORD') }}
      schema: marts
      threads: 4
      keepalives_idle: 30
