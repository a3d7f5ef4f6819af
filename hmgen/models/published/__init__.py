"""The six models of Fu and Feng (2018), as one decoder with switches. docs/models.md describes them."""
