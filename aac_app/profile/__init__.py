"""Everything kept about one user: settings, the unfinished message and what was said."""

from aac_app.profile.knowledge import Knowledge, read_knowledge

__all__ = ["Knowledge", "read_knowledge"]
