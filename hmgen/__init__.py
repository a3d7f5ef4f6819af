"""Natural answers from a heterogeneous memory."""
