"""Tokens, mentions of values, written forms, vocabularies, and tokens back to text."""
