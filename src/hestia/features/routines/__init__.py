"""What the household teaches: routines, scenes and names, and what "good night" does."""
