"""Each setting, declared once in `schema`, and the one way that a change is announced, in `live`."""
