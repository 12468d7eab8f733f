"""English word forms."""
