"""Scripts for developers: synthetic speech, rooms and noise. None of it ships in the wheel."""
