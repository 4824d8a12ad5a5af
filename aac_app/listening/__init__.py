"""The partner's speech, as text. The window uses `listener.Listener`."""
