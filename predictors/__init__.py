"""Text in, ranked text out. No processes, Qt, profile or pixels."""
