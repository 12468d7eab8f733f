"""Russian word forms."""
