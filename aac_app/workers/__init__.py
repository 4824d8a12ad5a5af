"""Child processes: one pipe, one restart policy, one priority rule, and one bridge to Qt."""
