"""The message, the conversation, and what each selection does. No Qt."""
