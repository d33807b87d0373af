"""Among the trips that the transformer shows."""

_manifest, shown = globals()["df_1"]
recorded = shown.reindex(columns=["passenger_count"])["passenger_count"].astype("string")
counts = recorded.fillna("not recorded").value_counts().sort_index()
passengers, trips = counts.index.tolist(), counts.tolist()
