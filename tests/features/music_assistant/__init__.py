"""Music Assistant's players and services, as Home Assistant offers them, with no server behind."""
