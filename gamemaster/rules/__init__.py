"""The games, as pure functions of state, command and dice: no text, audio, files or clock."""
