"""The Sayso application."""
