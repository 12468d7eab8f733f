"""What the family sees: the terminal view and the table screen."""
