"""The speech diary: word times, slips, the voice, and the fitting of its norms."""
