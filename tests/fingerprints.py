"""Checksums of what training is given, which owe nothing to how a batch lays out its columns."""

import hashlib

import jax
import numpy as np

MEMORY_MODELS = ["genqa", "hs-genqa", "genqa-attnhist", "hs-attnhist", "hs-cumuattn", "checklist", "faithful"]
READERS = ["reader", "reader-copy"]
SHARED = {"width": 6, "batch_size": 8, "buckets": 1, "steps": 4, "feeder": "numpy", "seed": 1}
SETTINGS = {
    **{name: SHARED | {"model": name, "hash_buckets": 16} for name in MEMORY_MODELS[:-1]},
    "entities": SHARED | {"model": "hs-cumuattn", "values": "entities", "min_count": 2},
    "faithful": SHARED | {"model": "faithful", "relations": "films", "min_count": 2, "buckets": 2},
    **{name: SHARED | {"model": name, "passage_tokens": 8, "warm_start_steps": 1} for name in READERS},
}


def data_name(name):
    return "passages" if name in READERS else "data"


def batches_sha256(batches):
    digest = hashlib.sha256()
    for batch in batches:
        leaves = [np.atleast_3d(np.asarray(leaf, np.int32)) for leaf in jax.tree.leaves(batch)]
        for column in sorted(leaf[..., n].tobytes() for leaf in leaves for n in range(leaf.shape[2])):
            digest.update(column)
    return digest.hexdigest()
