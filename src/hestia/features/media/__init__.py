"""Play something by name, or in another room."""
