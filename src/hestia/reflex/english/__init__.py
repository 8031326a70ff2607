"""The English grammar. `grammar.read` is the way in."""
