"""Speech to text. The window uses `listener.Listener`."""
