"""Qt Widgets: draws state and forwards input. It decides nothing."""
