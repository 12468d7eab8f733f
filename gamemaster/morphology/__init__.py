"""Word forms, a language each: what names and numbers become in a sentence, heard or spoken."""
