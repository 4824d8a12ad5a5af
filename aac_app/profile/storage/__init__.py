"""How the profile lies on the disk: the database, its copies and the audio files, and erasing from all of them."""
