triggers:
- name: api
  description: For `wayhouse trigger` and other programs. Mage generates the token.
  schedule_type: api
  schedule_interval: null
  status: active
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600}
- name: daily
  description: Fetches the months that have been published since the last stored one.
  schedule_type: time
  schedule_interval: 20 2 * * *
  status: inactive
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600, skip_if_previous_running: true, create_initial_pipeline_run: true}
  variables: {catch_up: true, service: '', mirror: false, force: false, build: true, profile: ''}
- name: inbox
  description: Loads what is new in WAYHOUSE_HOME/inbox/taxi.
  schedule_type: time
  schedule_interval: 0 3 * * *
  status: active
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600, skip_if_previous_running: true, create_initial_pipeline_run: true}
  variables: {inbox: true, force: false, build: true, profile: ''}
