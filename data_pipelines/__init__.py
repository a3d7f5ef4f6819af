"""Readers of each data source, and the batches that training is fed."""
