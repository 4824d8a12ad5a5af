"""What keeps the keyboard in front of the user: the supervisor, safe mode, keeping awake, the log and the doctor."""
