"""Text in, ranked text out. No Qt, no profile, no pixels."""
