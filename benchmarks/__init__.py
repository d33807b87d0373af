"""Times Wayhouse beside the alternatives. docs/performance.md has the method and the figures."""
