"""`gamemaster doctor`: what is wrong with the sound, and its cure."""
