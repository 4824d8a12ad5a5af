"""Turns written text into the words that a person would say, for every voice. `reader.Reader` is the way in."""
