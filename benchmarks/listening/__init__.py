"""Listening to the partner: its errors, and what it costs the keyboard."""
