"""From a sentence to commands. What can be said is in grammars/; `interpreter` is the way in."""
