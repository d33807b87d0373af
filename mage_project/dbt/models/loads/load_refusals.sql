select dataset, location, reason, refused_at from {{ source('meta', 'refusals') }}
