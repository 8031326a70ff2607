"""What the household can say: the phrases that it has taught, and examples from its own house."""
