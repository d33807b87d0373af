"""What the blocks do: each step takes a manifest of sources and hands on another."""
