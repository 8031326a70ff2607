"""What the commands share. Each module beside this package is one command."""
