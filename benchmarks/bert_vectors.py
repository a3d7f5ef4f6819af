"""Word vectors in GloVe's format, from the table of a BERT model. It downloads that model.

python benchmarks/bert_vectors.py data/vectors.txt
"""

import argparse
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

MODEL = "distilbert/distilbert-base-uncased"  # It was not trained on MS MARCO, SQuADShifts or WikiQA.
WIDTH, DEVIATION = 64, 0.4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    pieces = Path(hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf-8").split("\n")[:-1]
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("distilbert.embeddings.word_embeddings.weight")
    words = [n for n, piece in enumerate(pieces) if len(piece) == 1 or not piece.startswith(("##", "["))]
    centred = table[words].astype(float) - table[words].mean(axis=0)
    vectors = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -WIDTH:]  # the principal components
    vectors *= DEVIATION * WIDTH**0.5 / np.linalg.norm(vectors, axis=1, keepdims=True)
    lines = (
        f"{pieces[n]} {' '.join(f'{x:.3f}' for x in row)}\n" for n, row in zip(words, vectors, strict=True)
    )
    out.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
