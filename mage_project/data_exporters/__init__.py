"""Exporter blocks, which serve every dataset."""
