"""Events to sentences. `narrator.Narrator` is the way in; the wordings are in `voices/LANG/`."""
