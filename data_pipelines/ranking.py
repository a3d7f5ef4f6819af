"""Each passage's relevance, from a pretrained cross-encoder. Nothing else in hmgen needs PyTorch."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from hmgen.errors import InputError
from hmgen.records import Record
from hmgen.text.tokens import clean

WINDOWS_PER_BATCH = 16
LONGEST_WINDOW = 512  # in the ranker's tokens, with the question


class Ranker:
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a model to download from Hugging Face."""
        try:
            self._model, loading = AutoModelForSequenceClassification.from_pretrained(
                name, trust_remote_code=False, output_loading_info=True
            )
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: cannot be loaded as a ranker: {error}") from None
        # transformers would give a plain encoder a random head, and so random scores.
        if loading["missing_keys"] or self._model.config.num_labels != 1:
            raise InputError(f"{name}: not a cross-encoder with one trained output")
        self._model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        self._window = min(self._tokenizer.model_max_length, LONGEST_WINDOW)

    def ranked(self, record: Record) -> Record:
        passages = record.passages or []
        # Sorted, so that not even rounding depends on the order given.
        texts = sorted({clean(passage.text) for passage in passages})
        log_odds = dict(zip(texts, self._log_odds(clean(record.question), texts), strict=True))
        scored = [one.model_copy(update={"relevance": log_odds[clean(one.text)]}) for one in passages]
        return record.model_copy(update={"passages": scored})

    @torch.inference_mode()
    def _log_odds(self, question: str, texts: list[str]) -> list[float]:
        """A text that is too long is read in overlapping windows, and has the score of its best."""
        if (length := len(self._tokenizer.tokenize(question))) > self._window // 2:
            raise InputError(f"the question has {length} tokens, and this ranker takes {self._window // 2}")
        if not texts:
            return []
        windows = self._tokenizer(
            [question] * len(texts),
            texts,
            truncation="only_second",
            max_length=self._window,
            stride=self._window // 8,
            return_overflowing_tokens=True,
            padding=True,
            return_tensors="pt",
        )
        owners = windows.pop("overflow_to_sample_mapping")
        batches = (
            {name: rows[some].to(self._model.device) for name, rows in windows.items()}
            for some in torch.arange(len(owners)).split(WINDOWS_PER_BATCH)
        )
        scores = torch.cat([self._model(**batch).logits[:, 0].cpu() for batch in batches])
        return [round(scores[owners == number].max().item(), 3) for number in range(len(texts))]
