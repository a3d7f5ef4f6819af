"""The columns of a table of questions."""

from hmgen.data_pipelines.tables.columns import Columns

QUESTION_COLUMNS: Columns = {
    "question": [],
    "reference": ["references", "sentence", "answer_sentence"],
    "answers": ["answer"],
    "topic": ["subject"],
    "relation": ["key"],
    "id": [],
}
