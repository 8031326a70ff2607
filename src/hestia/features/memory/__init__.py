"""Facts that the household or one person has asked Hestia to keep."""
