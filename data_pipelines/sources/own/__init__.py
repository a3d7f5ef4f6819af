"""A user's own records, or tables of facts and questions."""
