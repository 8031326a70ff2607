"""Reminders, timers, alarms, and requests for later."""
