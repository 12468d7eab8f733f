"""Speech models and voices: where they come from, and how they get onto the disk whole."""
