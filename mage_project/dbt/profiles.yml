# Wayhouse sets these from its own settings. dbt keeps a DBT_ENV_SECRET_ value out of its logs.
wayhouse:
  target: warehouse
  outputs:
    warehouse:
      type: postgres
      host: "{{ env_var('POSTGRES_HOST') }}"
      port: "{{ env_var('POSTGRES_PORT') | as_number }}"
      dbname: "{{ env_var('POSTGRES_DBNAME') }}"
      user: "{{ env_var('POSTGRES_USER') }}"
      password: "{{ env_var('DBT_ENV_SECRET_PASSWORD') }}"
      schema: marts
      threads: 4
      keepalives_idle: 30
