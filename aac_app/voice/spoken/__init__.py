"""Turns written text into the words that a person would say, for every voice. `sentence.spoken` is the way in."""
