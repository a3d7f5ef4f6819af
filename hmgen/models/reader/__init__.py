"""Answers from passages: the reader of Higgins and Nho (2017), and reader-copy, which mends its faults."""
