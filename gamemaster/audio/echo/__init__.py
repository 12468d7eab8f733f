"""Acoustic echo control: keeps the narrator's own voice out of the microphone."""
