"""The lake's mirror in Google Cloud Storage. Only `bucket` imports Google's client."""
