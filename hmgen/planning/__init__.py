"""From a question to the facts that it is about."""
