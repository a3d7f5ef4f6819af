"""An invented table of boats for hire, whose values collide, with a question on each of its facts."""

import random

CREW = ["Ida Quill", "Bo Rask", "Cleo Nash", "Otto Brel"]


def listed(names):
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def facts_of(rng):
    name = "".join(rng.choices("bdklmrstaeiou", k=6)).title()
    return {
        "topic": f"{name} Lark",
        "cabins": str(rng.randint(2, 4)),
        "berths": str(rng.randint(2, 5)),
        "class": rng.choice("ABC"),
        "rate": str(rng.randint(50, 900)),
        "draught": f"{rng.randint(1, 3)}.{rng.randint(1, 9)}",
        "is_free": rng.choice(["TRUE", "FALSE"]),
        "heated": rng.choice("YN"),
        "speed": rng.choice(["low", "high"]),
        "crew": rng.sample(CREW, rng.randint(1, 3)),
    }


def questions_on(facts):
    boat, cabins, berths = facts["topic"], facts["cabins"], facts["berths"]
    is_free, is_heated = facts["is_free"] == "TRUE", facts["heated"] == "Y"
    free = f"Yes, {boat} is for hire." if is_free else f"No, {boat} is booked up."
    pace = {"low": "crawls along", "high": "is quick"}[facts["speed"]]
    return [
        (f"how many cabins does {boat} have?", [cabins], f"{boat} has {cabins} cabins."),
        (f"how many berths does {boat} have?", [berths], f"{boat} has {berths} berths."),
        (
            f"what is the layout of {boat}?",
            [cabins, berths],
            f"{boat} has {cabins} cabins and {berths} berths.",
        ),
        (f"what class is {boat}?", [facts["class"]], f"{boat} is a boat of class {facts['class']}."),
        (f"what does {boat} cost?", [facts["rate"]], f"{boat}'s rate is ${facts['rate']} a day."),
        (f"how deep is {boat}?", [facts["draught"]], f"{boat} draws {facts['draught']}m."),
        (f"can I hire {boat}?", ["yes" if is_free else "no"], free),
        (
            f"is {boat} warm?",
            ["yes" if is_heated else "no"],
            f"{boat} is {'' if is_heated else 'not '}heated.",
        ),
        (f"how fast is {boat}?", [facts["speed"]], f"{boat} {pace}."),
        (f"who sails {boat}?", facts["crew"], f"{boat} is sailed by {listed(facts['crew'])}."),
    ]


def boat_records(count, seed):
    rng = random.Random(seed)
    for facts in (facts_of(rng) for _ in range(count)):
        for question, answers, reference in questions_on(facts):
            yield {"question": question, "memory": facts, "answers": answers, "references": [reference]}
