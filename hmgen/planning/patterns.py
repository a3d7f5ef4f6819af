"""A little grammar of questions, for any table.

(a|b|) is a choice. X is what the path has reached. Any other word in capitals stands for a term: NOUN, VERB
and HOW for a key's cue, ER for a comparative, SUBJECT and VALUE for a name, and the rest for their roles.
"""

BE, WHICH = "(is|are|was|were)", "(which|what)"
REQUEST = f"((what|who|which) ({BE}|s)|list|name|(tell|show|give) me|(can_you|please) (list|name)|find|)"
SMALL_WORDS = ("the", "of", "in", "is", "a", "that", "for", "there", "please", "all", "")

# X is a subject, and its values are asked for.
VALUES = "(the (NOUN|NOUNS) (of|of|for) X|X s (NOUN|NOUNS))"
ASKS_VALUES = f"""({REQUEST} {VALUES}|X (has|is in|is from) {WHICH} NOUN
    |{WHICH} (NOUN|NOUNS) ({BE} X (in|from|available_in|VERBED in|VERBED|)|(does|do) X (have|come (in|from)))
    |(in|from) which NOUN {BE} X (VERBED|)|HOW {BE} X (VERBED|)|HOW (does|did) X VERB)"""
ASKS_A_NUMBER = f"{ASKS_VALUES}|{ASKS_VALUES}|what (does|do) X VERB"
ASKS_YES_OR_NO = "(is X (in|)|does X (need|have|VERB)) (NOUN|VERBED)"
COUNTS_VALUES = f"""((what is the|) COUNT NOUNS (of|for) X|COUNT (NOUNS|NOUNS|different NOUNS|NOUN THINGS)
    (VERBS X|(does|do|did) X (have|come in|offer)|(are there for|has|for|of) X
    |{BE} X (available_in|VERBED in)))"""
HAS_THE_VALUE = f"{BE} (X (in|from|by|available_in|VERBED in|)|{VALUES})|does X (come (in|from)|have (NOUN|))"

# X is a value, and the clause is about its subjects.
HAS = f"""({BE} (in|from|by|available_in|)|(come|comes) (in|from)|(have|has) (the NOUN|)) X
    |(have|has) X as (their|) NOUN|{BE} X (the|a) NOUN (of|for)"""
HAVING = "(in|from|by|of|with) X|(whose NOUN is|with (the|) NOUN|that (are|come in)) X"
WHERE_FROM = f"({WHICH} NOUN|HOW) (is X|does X come) from"
THROUGH_ANOTHER = f"THINGS ({BE}|come|comes) (from|in) X"

# For a verb, X is what is acted on, or the one who acts.
ACTS_ON = f"VERBS X|{BE} X VERBED by|VERBS (to|in) X"
ACTED_BY = f"(did|does|do) X VERB (in|to|)|(has|have) X VERBED|{BE} VERBED by X"
THAT_ACTS_ON = "(that VERBS|VERBING) (to|in|) X"
THAT_ACTED_BY = f"(that {BE}|) VERBED by X|(that|) X (VERBS|has VERBED)"

# A step and its way back
SHARING = "(the|) (other|) THINGS ((with|that have) the same NOUN as|that share (a|the) NOUN with) X"
_SHARES = "((other|) THINGS|else|) (share (a|the) NOUN with|(have|has|are from) the same NOUN as) X"
SHARES_A_VALUE = f"{_SHARES}|(else|other THINGS) (did|does) {VALUES} VERB"
SHARES_A_SUBJECT = "(else VERBS|VERBS together) with X"

# Conditions
_BOUND = "((COMPARISON NUMBER|) COMPARISON NUMBER|ER than NUMBER|ER than NUMBER|ER than (the|) SUBJECT)"
_AMOUNT = "(a NUMBER NOUN|(COMPARISON|ER than|) NUMBER NOUNS|(a|) ER (NOUN|NOUNS) than (the|) SUBJECT)"
_IS_MEASURED = f"""({BE} {_BOUND}|(VERB|VERBS) ({_BOUND}|NUMBER)|{BE} VERBED (in NUMBER|{_BOUND})
    |came_out in NUMBER|(have|has) (a NOUN (of|) ({_BOUND}|NUMBER)|{_AMOUNT}))"""
_IS_EXTREME = f"""(({BE}|VERBS) (the|) EXTREME|(has|have|comes in) the EXTREME (NOUN|NOUNS)
    |(was VERBED|came_out) EXTREME)"""
_IS_TRUE = f"({BE} (NEGATION|) (in|) (NOUN|VERBED)|(NEGATION|) (need|have|VERB|) NOUN)"
_ORDERED = (
    f"""({_BOUND}|that {_IS_MEASURED}|(with a NOUN|VERBING|VERBED) {_BOUND}|(VERBED in|from) NUMBER)
        |with the EXTREME NOUN""",
    f"{_IS_MEASURED}|{_IS_EXTREME}",
)
CONDITIONS = {  # by a key's sort: after a noun, and as a clause
    "name": ("with the EXTREME NOUNS", _IS_EXTREME),
    "truth": (f"(in|with) NOUN|that {_IS_TRUE}", _IS_TRUE),
    "number": _ORDERED,
    "date": _ORDERED,
}
PASSES = f"""({BE} X {_BOUND}|(is X|does X have) NEGATION NOUN|does X (have|come in) {_AMOUNT}
    |(does|did) X (VERB|come_out) ({_BOUND}|NUMBER|in NUMBER)|{BE} X VERBED (in NUMBER|{_BOUND})
    |is (the NOUN (of|on) X|X s NOUN) ({_BOUND}|NUMBER))"""
IS_THE_EXTREME = "is X the EXTREME (THINGS|)|does X (have|VERB) the EXTREME (NOUN|)"
_RIVALS = "(the|) SUBJECT (or|or|and) (the|) SUBJECT"
_LEADS = f"""({BE} (the|) (ER|EXTREME)|VERBS ER|has (the|a|) (ER|EXTREME) (NOUN|NOUNS)
    |(was VERBED|came_out) (ER|EXTREME))"""
WHICH_OF_TWO = f"({WHICH} (one|THINGS|)|who) {_LEADS} {_RIVALS}|(which of|of|) {_RIVALS} (which|) {_LEADS}"
IS_THERE_ANY = "(is|are) there (any|a) X|do you have any X|is any X"

# With no name
ALL = "(the|all|all the|the EXTREME|the EXTREME|) THINGS|the EXTREME (one|)"
COUNTS_ALL_VALUES = "COUNT (different|) NOUNS (are there|do you have|)"
ASKS_ALL_VALUES = f"""{WHICH} NOUNS (are there|do you have)|list (all|) the NOUNS
    |(who VERBS|which NOUN (has|VERBS)) the EXTREME THINGS"""
