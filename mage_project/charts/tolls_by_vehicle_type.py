"""Among the passages that the transformer shows."""

_manifest, shown = globals()["df_1"]
counts = shown.reindex(columns=["vehicle_type"])["vehicle_type"].value_counts()
vehicle_type, passages = counts.index.tolist(), counts.tolist()
