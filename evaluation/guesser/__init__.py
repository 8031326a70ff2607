"""The sentences that the guesser learns from, and its training."""
