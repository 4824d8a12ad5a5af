"""Everything kept about one user.

Start at `store.Profile`, which has an attribute for each kind of thing: `entries`, `history`, `recordings` and so on.
"""
