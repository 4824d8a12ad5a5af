"""Reads a sentence from looks at its letters. `search` is the way in."""
