"""The shape of the warehouse: its tables, their columns and partitions, and whose they are."""
