"""What set-up and the Clinic window are both made of: ordinary widgets, for mouse and keyboard."""
