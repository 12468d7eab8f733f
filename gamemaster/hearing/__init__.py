"""From sound to commands: sources, the end of speech and the recognisers."""
