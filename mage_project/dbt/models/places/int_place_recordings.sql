select recordings.source_id as recording_id, place_id, feed as source_id
from {{ source('meta', 'sources') }} as recordings,
    {{ ref('int_place_outlines') }} as places,
    unnest(array[recordings.source_id, places.source_id]) as feed
where recordings.dataset = 'pneuma'
