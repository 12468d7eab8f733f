"""Sentences to sound: voices, their cache, effects and the player."""
