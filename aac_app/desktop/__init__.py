"""Other programs: opening them, pressing keys in them, and catching the user's switch while they have the focus."""
