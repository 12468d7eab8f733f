"""From letters to a parsed sentence: the grammar, its word forms, its phrases, and the units that they name."""
