"""The faithful model's vocabulary: the words of the references that state no fact by themselves."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hmgen.models.facts.config import FactConfig
from hmgen.records import Record
from hmgen.text.english import SENTENCE_ENDS, is_number
from hmgen.text.forms import usual_forms
from hmgen.text.tokens import Mention, find_mentions, fold, tokenize
from hmgen.text.vocabulary import CorpusStatistics, Index


class VocabularyBuilder:
    """One pass over the training records."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._tokens: Counter[str] = Counter()
        self._inside_sentences: defaultdict[str, Counter[str]] = defaultdict(Counter)  # word -> its spellings
        self._inside_values: Counter[str] = Counter()
        self._form_styles: set[str] = set()
        self.answered = self.unanswered = 0  # questions with an answer in their memory, and with none there
        for record in records:
            styles = {fold(text): style for slot in record.memory for style, text in usual_forms(slot.value)}
            subjects = {fold(slot.subject): fold(slot.subject) for slot in record.memory if slot.subject}
            aliases = subjects | record.aliases(usual=True)
            if record.answers and record.question.strip() and record.references:
                is_answered = any(fold(answer) in aliases for answer in record.answers)
                self.answered += is_answered
                self.unanswered += not is_answered
            for reference in record.references:
                self._count(reference, tokenize(reference, find_mentions(reference, aliases)), styles)

    def extended(self, later: "VocabularyBuilder") -> "VocabularyBuilder":
        """Add the counts of `later`, as if this pass had gone on over its records."""
        self._tokens.update(later._tokens)
        self._inside_values.update(later._inside_values)
        for word, spellings in later._inside_sentences.items():
            self._inside_sentences[word].update(spellings)
        self._form_styles |= later._form_styles
        self.answered += later.answered
        self.unanswered += later.unanswered
        return self

    def _count(self, reference: str, tokens: list[str | Mention], styles: dict[str, str]) -> None:
        starts_sentence = True
        for token in tokens:
            if isinstance(token, str):
                self._tokens[token.lower()] += 1
                if not starts_sentence:
                    self._inside_sentences[token.strip().lower()][token.strip()] += 1
            else:
                text = reference[token.start : token.end]
                if text == text.lower():
                    self._inside_values.update(fold(text).split(" "))
                if fold(text) in styles:
                    self._form_styles.add(styles[fold(text)])
            starts_sentence = isinstance(token, str) and token.endswith(
                tuple(f"{end} " for end in SENTENCE_ENDS)
            )

    def _usual_spelling(self, word: str) -> str:
        spellings = self._inside_sentences.get(word)
        return spellings.most_common(1)[0][0] if spellings else word

    def _states_fact(self, token: str) -> bool:
        """Return whether a word is a name, a number, or mostly part of a value, as "comedy" is."""
        word = token.strip()
        is_in_values = word.isalpha() and self._inside_values[word] > self._tokens[token]
        return self._usual_spelling(word) != word or is_number(word) or is_in_values

    def is_plain(self, token: str, config: FactConfig) -> bool:
        """Return whether the writer may say the word unprompted."""
        if token.strip() in map(str.lower, config.plain_words):
            return True
        return token.strip() not in map(str.lower, config.fact_words) and not self._states_fact(token)

    def words(self, config: FactConfig) -> tuple[Index, list[str]]:
        """Return the writer's words, and the common words that are left out, commonest first."""
        common = [token for token, count in self._tokens.most_common() if count >= config.min_count]
        facts = {token for token in common if not self.is_plain(token, config)}
        left_out = [self._usual_spelling(token.strip()) for token in common if token in facts]
        return Index(token for token in common if token not in facts), left_out

    def statistics(self, min_count: int) -> CorpusStatistics:
        casing = {
            word: self._usual_spelling(word)
            for word, uses in self._inside_sentences.items()
            if uses.total() >= min_count and self._usual_spelling(word) != word
        }
        return CorpusStatistics(picks=self.answered > 0, form_styles=sorted(self._form_styles), casing=casing)
