"""The seventh model, which knows what it must say and what it has said. docs/faithful.md describes it."""
