"""To-do and shopping lists."""
