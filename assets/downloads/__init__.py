"""The models that Sayso downloads or is given: what they consist of, where they are, and how they get there."""
