"""Questions for the calendar."""
