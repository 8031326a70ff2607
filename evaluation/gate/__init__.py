"""A recording of what Hestia says and does, so that no change of behaviour goes unseen."""
