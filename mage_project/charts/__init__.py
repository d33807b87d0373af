"""Chart blocks, which draw a transformer's output in the notebook."""
