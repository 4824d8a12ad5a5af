"""The constrained search that expands initials, over any model of tokens."""
