{{ config(tags=['pneuma']) }}

select recording from {{ ref('pneuma_recordings') }}
