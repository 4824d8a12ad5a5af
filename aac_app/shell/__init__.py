"""Builds the app and keeps it alive: the wiring, the supervisor, and the channel to the helpers' windows."""
