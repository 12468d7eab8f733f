"""A game as its steps: in memory, on disk, and found again."""
