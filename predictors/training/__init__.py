"""Making the shipped models, or a user's own, from text."""
