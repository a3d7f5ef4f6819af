"""What makes the guarantees hold for facts, and not only for strings: the setting `facts`."""
