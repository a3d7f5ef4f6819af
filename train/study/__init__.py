"""The replication of Fu and Feng's tables."""
