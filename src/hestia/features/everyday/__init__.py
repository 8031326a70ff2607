"""The time, the weather, small talk and undo."""
