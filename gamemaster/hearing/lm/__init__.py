"""The language model: what is likely to be said at this table, and what sounds like it."""
