"""What a model is given, what it gives back, and the files that hold them."""

from hmgen.records.files import read_records
from hmgen.records.prediction import Alternative, Borrowed, Copy, Prediction, Quote
from hmgen.records.record import Passage, Record, Slot

__all__ = [
    "Alternative",
    "Borrowed",
    "Copy",
    "Passage",
    "Prediction",
    "Quote",
    "Record",
    "Slot",
    "read_records",
]
