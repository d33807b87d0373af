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
      - {name: is_out_of_date, description: Whether its reader or transformers have changed since.}

  - name: load_rejects
    description: One reason for which rows of one source could not be read.
    columns:
      - *source_id
      - *dataset
      - *source
      - {name: reason, description: Why they could not be read.}
      - {name: rejects, description: How many they are.}
      - {name: first_line, description: The line of the first; load_rejected_rows has them all.}

  - name: load_rejected_rows
    description: One row that could not be read.
    columns:
      - *source_id
      - *dataset
      - *source
      - {name: line, description: "Its line in the file, from 1; in Parquet and JSON, its row."}
      - {name: reason, description: Why it could not be read.}
      - {name: text, description: The row as delivered.}

  - name: load_refusals
    description: One file that was refused, until it loads or is gone.
    columns:
      - {name: dataset, description: What it was to be loaded as.}
      - {name: location, description: Its path or URL.}
      - {name: reason, description: Why it was refused.}
      - {name: refused_at, description: When that last happened.}

  - name: load_dataset_choices
    description: One choice of the dashboard's dataset filter.
    columns:
      - {name: dataset, description: A dataset that has sources or refused files.}
