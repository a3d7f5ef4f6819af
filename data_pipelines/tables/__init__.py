"""Tables of facts and of questions, as people and spreadsheets keep them."""
