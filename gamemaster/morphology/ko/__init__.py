"""Korean word forms."""
