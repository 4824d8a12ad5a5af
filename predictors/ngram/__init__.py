"""Counting models: everything that predicts without the language model."""
