"""Sound with no words and no game in it: devices, the microphone, recordings and the player."""
