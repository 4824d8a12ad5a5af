"""What all word predictors share: splitting text, the list of words, and choosing which to offer."""
