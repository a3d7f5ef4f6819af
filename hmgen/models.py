"""The model that a config names, and its first weights."""

import jax
from jaxtyping import Array, Key

from hmgen.config import ModelConfig
from hmgen.encoding import RecordEncoder, Shape, pad
from hmgen.faithful.items import ItemEncoder
from hmgen.faithful.model import FaithfulModel
from hmgen.model import MemoryModel, Params
from hmgen.reader.base import PassageModel
from hmgen.reader.copying import ReaderCopy
from hmgen.reader.paper import Reader
from hmgen.records import Record
from hmgen.vocabulary import Vocabulary

Model = MemoryModel | FaithfulModel | PassageModel
Encoder = RecordEncoder | ItemEncoder


def build_model(config: ModelConfig, vocabulary: Vocabulary) -> Model:
    if config.is_reader:
        return (ReaderCopy if config.copies_passage else Reader)(config, vocabulary.sizes)
    if config.is_faithful:
        return FaithfulModel(config, vocabulary.sizes, vocabulary.habits.picks)
    return MemoryModel(config, vocabulary.sizes)


def encode(record: Record, vocabulary: Vocabulary, config: ModelConfig) -> Encoder:
    return (ItemEncoder if config.is_faithful else RecordEncoder)(record, vocabulary, config)


def initial_params(model: Model, key: Key[Array, ""]) -> Params:
    blank = pad([], 1, Shape(1, 1, 1), model.config)
    shapes = jax.tree.map(lambda x: jax.ShapeDtypeStruct(x.shape, x.dtype), blank)
    with jax.enable_x64(False):  # So that a seed gives the same weights in any process.
        return model.lazy_init(key, shapes, method=type(model).use_parameters)["params"]
