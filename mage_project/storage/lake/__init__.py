"""The Parquet lake, which is also the warehouse's backup."""
