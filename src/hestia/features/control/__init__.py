"""Change devices, and say how they are."""
