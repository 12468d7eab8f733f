"""A family's own recordings of commands: making them, scoring them, and advice."""
