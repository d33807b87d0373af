project_type: standalone
project_uuid: cb7ce6c52cea4b17bf276c8575b76210
help_improve_mage: false
variables_dir: "{{ env_var('WAYHOUSE_HOME', '') or '~/.wayhouse' }}/mage"
