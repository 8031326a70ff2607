"""Stored rules that tell somebody, or do something, when the house changes."""
