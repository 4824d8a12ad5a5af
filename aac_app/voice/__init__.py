"""Text to speech. The app uses `speaker.Speaker`, and `spoken/` turns numbers and signs into words for it."""
