"""The message, other than spoken: on the partner's screen, on the clipboard, and typed into other programs."""
