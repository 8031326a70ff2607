"""Say why and since when a device is as it is."""
