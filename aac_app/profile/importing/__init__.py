"""From the items that `formats` reads to changes in the profile, and back by Undo."""
