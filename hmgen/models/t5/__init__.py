"""A pretrained T5 as the writer of the faithful model's facts, and as a judge. docs/t5.md describes it."""
