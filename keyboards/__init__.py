"""Layouts as data, their geometry, and key likelihoods from a gaze point. No Qt."""
