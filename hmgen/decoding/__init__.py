"""The search, the guarantees, and a model that is ready to answer. Nothing here knows a family."""
