"""Set-up in free words: slots are spotted, and what is left over is a name."""
