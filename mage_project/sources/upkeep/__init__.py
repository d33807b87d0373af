"""Work on sources that are stored already: unloading, reloading, restoring and upgrading."""
