"""The skirmish for small children."""
