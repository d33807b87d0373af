triggers:
- name: api
  description: For `wayhouse trigger` and other programs. Mage generates the token.
  schedule_type: api
  schedule_interval: null
  status: active
  start_time: 2024-01-01 00:00:00+00:00
  last_enabled_at: 2024-01-01 00:00:00+00:00
  settings: {timeout: 21600}
