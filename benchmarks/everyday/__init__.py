"""What users wait for, timed from outside the real command. Each part returns its figures by name."""
