"""Dictation: its errors, its speed, and telling the user from a partner."""
