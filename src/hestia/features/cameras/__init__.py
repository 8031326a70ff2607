"""Look through a camera."""
