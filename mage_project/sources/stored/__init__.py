"""What is stored, and in what state. Nothing here changes it."""
