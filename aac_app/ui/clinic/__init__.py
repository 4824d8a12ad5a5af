"""The Clinic window, for mouse and keyboard, and the PDF writer."""
