models:
  - name: loads
    description: One stored source. It reads the ledger, so it is current even without a build.
    columns:
      - &source_id {name: source_id, description: This version of the source.}
      - &dataset {name: dataset, description: The pipeline that loaded it.}
      - &source {name: source, description: Its name.}
      - {name: rows_read, description: Always rows_loaded + rows_rejected + rows_filtered.}
      - {name: rows_loaded, description: "Trips, passages, readings, zones or vehicles."}
      - {name: rows_rejected, description: Rows that could not be read.}
      - {name: loaded_at, description: When it was stored.}
      - {name: age_hours, description: Hours since then.}
      - {name: rows_filtered, description: Rows that transformers dropped; negative if they added rows.}

  - name: load_rejects
    description: One reason for which rows of one source could not be read.
    columns:
      - *source_id
      - *dataset
      - *source
      - {name: reason, description: Why they could not be read.}
      - {name: rejects, description: How many they are.}
      - {name: first_line, description: The line of the first; meta.rejects has them all.}
