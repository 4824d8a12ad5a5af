"""A pretrained language model, adapted to conversation."""
