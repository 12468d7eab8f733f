"""What happened, as plain data for the narrator, the screens, the journal and `--json`."""
