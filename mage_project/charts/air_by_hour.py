"""The daily rhythm of the first indicator that the transformer shows, by the hour in UTC."""

_manifest, shown = globals()["df_1"]
readings = shown.reindex(columns=["indicator", "measured_at", "value", "is_missing"]).dropna()
readings = readings[readings["is_missing"] != "true"]
first = readings[readings["indicator"].isin(readings["indicator"].head(1))]
labels = first["indicator"].astype(str) + " " + first["measured_at"].astype(str).str[11:16]
means = first["value"].groupby(labels).mean().round(2)
hour, mean = means.index.tolist(), means.tolist()
