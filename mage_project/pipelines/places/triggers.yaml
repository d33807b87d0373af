triggers:
- name: api
  description: For `wayhouse trigger` and other programs. Mage generates the token.
  schedule_type: api
  schedule_interval: null
  status: active
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600}
- name: inbox
  description: Loads what is new in WAYHOUSE_HOME/inbox/places.
  schedule_type: time
  schedule_interval: 25 3 * * *
  status: active
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600, skip_if_previous_running: true, create_initial_pipeline_run: true}
  variables: {inbox: true, force: false, build: true, profile: ''}
