"""A family's own rules, armies and numbers, kept in a TOML file."""
