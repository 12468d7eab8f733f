"""An evening of play: joins commands, rules, the journal and narration."""
