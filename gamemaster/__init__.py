"""An offline, voice-controlled game master for toy battles. The public surface is the command line."""
