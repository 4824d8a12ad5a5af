"""Everything kept about one user: settings, the unfinished message and what was said."""
