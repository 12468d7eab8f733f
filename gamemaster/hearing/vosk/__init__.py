"""Vosk, which decodes within a grammar while the player is still speaking."""
