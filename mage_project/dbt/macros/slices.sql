{# What a model says to be incremental. Its SQL stays the plain query for the whole table. #}

{# One slice for each of the dataset's sources. The model has a column source_id. #}
{% macro sliced_by_source(dataset, where='true') %}
    {% do config(materialized='sliced', meta={
        'slice_key': ['source_id'],
        'sources': "dataset = '" ~ dataset ~ "' and " ~ where,
    }) %}
{% endmacro %}


{# For rows that several sources share. `slices` names a model with the key's columns and
   source_id, which says what sources feed each slice. #}
{% macro sliced_by(slices, key) %}
    {% do config(materialized='sliced', meta={'slice_key': key, 'slices': slices}) %}
    {% if not execute %}{% do ref(slices) %}{% endif %}
{% endmacro %}


{# A condition that a build replaces with the ids of the sources that it has to read. #}
{% macro from_changed_sources() %}
    {{ return('true /* from changed sources */') }}
{% endmacro %}
