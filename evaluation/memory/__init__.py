"""A home in memory that answers as Home Assistant does, so that the whole app runs without one."""
