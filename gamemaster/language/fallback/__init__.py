"""Behind the grammar: a small intent classifier, and what is done with its guess."""
