"""Real displays and sound servers for the tests."""
