"""Word forms, a module a language: what a name or a number becomes inside a sentence."""
