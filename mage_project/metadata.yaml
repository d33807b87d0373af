project_type: standalone
project_uuid: cb7ce6c52cea4b17bf276c8575b76210
help_improve_mage: false

# For plain `mage run`. Mage would take a relative path to lie inside the project.
variables_dir: "{% set home = env_var('WAYHOUSE_HOME') or '~/.wayhouse' %}{{ '' if home[0] in '/~' else env_var('PWD') ~ '/' }}{{ home }}/mage"

# A block that fails in a triggered or scheduled run is tried again after 3 and 6 seconds.
retry_config:
  retries: 2
  delay: 3

queue_config:
  concurrency: 6

# Failures are reported by email or Slack as set in .env; see docs/mage.md.
