"""The code that makes sources: the datasets, the pipelines, and their checksums."""
