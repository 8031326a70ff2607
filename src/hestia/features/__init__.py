"""What Hestia can do, one folder for each. Features meet in `Meaning`, and nowhere else."""
