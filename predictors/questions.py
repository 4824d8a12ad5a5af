"""The answers that a partner's question names or implies, whatever a model would guess."""

import re
from dataclasses import dataclass

from predictors.punctuation import split_sentences
from predictors.words.text import capitalised, tidy

_LONGEST_TURN = 400
_MOST_WORDS = 8  # in one choice
_MOST_WORDS_UNASKED = 6  # "tea or coffee" asks with no question mark, but "back in an hour or two, I think" does not


def _word_of(words: str) -> str:
    """A pattern for one of these whole words. An underscore stands for a space inside a phrase."""
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + r")\b"


@dataclass(frozen=True)
class _Grammar:
    """Regular expressions for the parts of a question, and the stock answers."""

    either: str
    open_question: str
    closed_question: str
    """How a question for yes or no starts, since speech and hasty typing often come with no question mark."""
    lead_in: str
    """What comes before the first choice."""
    aside: str
    no_choice: str
    """What follows "or" in a question that is still for yes or no."""
    offer: str
    small_words: tuple[str, ...]
    """Each is one kind of word with which a choice may start."""
    turned: dict[str, str]
    """The partner's words for the two people, and the user's."""
    yes_or_no: tuple[str, ...]
    accept_or_refuse: tuple[str, ...]
    other_choices: tuple[str, ...]


_AUXILIARY = _word_of(
    "do does did is are was were am can could will would shall should may have has had don't doesn't didn't isn't "
    "aren't wasn't weren't can't couldn't won't wouldn't shouldn't haven't hasn't"
)
_SUBJECT = _word_of("you i we he she they it that this there these those")
_WISH = _word_of("want wanna like prefer rather need fancy feel_like feel feeling have be going")
_ENGLISH = _Grammar(
    either="or",
    open_question=rf"(?:(?:{_word_of('at in on for to with')} )?{_word_of('what which who whose where when why how')})",
    closed_question=rf"(?!have a|don't (?!you))(?:{_AUXILIARY} (?:{_SUBJECT}|the |your |my |any)|want\b)",
    lead_in=rf"(?:{_AUXILIARY} (?:{_SUBJECT} ?)?|you )?(?:{_WISH} ?)*(?:(?:me )?to (?:have |be )?)?",
    aside=_word_of("so and but well ok okay now then oh hey right alright please today dear love honey mom mum dad"),
    no_choice=_word_of("not no what something anything so"),
    offer=r"(?:(?:do|would) you (?:want|like|need|fancy)|shall i|should i|can i get you|want|how about)\b",
    small_words=(_word_of("in on at with by for to from before after"), _word_of("the a an your my some this that")),
    turned={"your": "my", "yours": "mine", "my": "your", "mine": "yours", "you": "me", "me": "you", "i": "you"},
    yes_or_no=("Yes.", "No."),
    accept_or_refuse=("Yes, please.", "No, thank you."),
    other_choices=("Neither.", "Either is fine."),
)
_SPANISH_WISH = _word_of("quieres quiere prefieres prefiere te_apetece te_gustaría necesitas tienes estás es está")
_SPANISH = _Grammar(
    either="[ou]",
    open_question=rf"(?:(?:{_word_of('a de en con por para')} )?(?:qué|cuál|quién|dónde|adónde|cuándo|cómo|cuánt))",
    closed_question=_word_of("quieres necesitas te_apetece"),
    lead_in=rf"(?:{_SPANISH_WISH} )?",
    aside=_word_of("y pero bueno entonces oye ahora hoy por_favor"),
    no_choice=_word_of("no qué algo"),
    offer=_word_of("quieres quiere necesitas te_apetece te_gustaría te_traigo"),
    small_words=(_word_of("en a con de por para"), _word_of("el la los las un una tu tus mi mis")),
    turned={"tu": "mi", "tus": "mis", "mi": "tu", "mis": "tus"},
    yes_or_no=("Sí.", "No."),
    accept_or_refuse=("Sí, por favor.", "No, gracias."),
    other_choices=("Ninguno.", "Me da igual."),
)


def answers_to(turn: str, language: str) -> list[str]:
    """Each choice that the turn's last question names, or yes and no. An open question or a remark has none."""
    turn = tidy(turn[-_LONGEST_TURN:])
    is_spanish = language == "es" or ("es" in language and bool(re.search(rf"(?i)¿|\A{_SPANISH_WISH}| o ", turn)))
    words = _SPANISH if is_spanish else _ENGLISH
    # "Tea? Or coffee?" is one question.
    sentences = split_sentences(re.sub(rf"(?i)\? ¿?(?={words.either} )", " ", turn))
    for sentence in reversed(sentences):
        clauses = _clauses(sentence, words)
        is_closed = any(_starts(words.closed_question, clause) for clause in clauses[:2])
        choices = _choices(clauses, words)
        is_brief = len(sentence.split()) <= _MOST_WORDS_UNASKED or _starts(words.open_question, sentence)
        is_bare_choice = choices and is_brief and not sentence.endswith((".", "!"))
        if clauses and ("?" in sentence or "¿" in sentence or is_closed or is_bare_choice):
            return [*choices, *words.other_choices] if choices else _yes_or_no(clauses, words)
    return []


def opens_a_question(sentence: str) -> bool:
    """By its first words, in either language."""
    return opens_an_english_question(sentence) or bool(_starts(_SPANISH.open_question, sentence.strip()))


def opens_an_english_question(sentence: str) -> bool:
    """By its first words. "When I wake" and "What a day" do not."""
    asks = rf"{_ENGLISH.open_question}(?! {_word_of('a an i you we he she they it the')})"
    return bool(_starts(f"{_ENGLISH.closed_question}|{asks}", sentence.strip()))


def _starts(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern, text, re.IGNORECASE)


def _clauses(sentence: str, words: _Grammar) -> list[str]:
    """The stretches between marks, without words such as "well" and "please" at their ends."""
    stretches = re.split(r"[,;:] |[¿—–]| - ", sentence.rstrip(".?!\"”' "))
    asides = rf"(?i)\A(?:{words.aside} ?)+|(?: {words.aside})+\Z"
    return [clause for stretch in stretches if (clause := re.sub(asides, "", stretch.strip()))]


def _yes_or_no(clauses: list[str], words: _Grammar) -> list[str]:
    if any(_starts(words.offer, clause) for clause in clauses):
        return [*words.yes_or_no, *words.accept_or_refuse]
    is_open = any(_starts(words.open_question, clause) for clause in clauses)
    return [] if is_open and not _starts(words.closed_question, clauses[-1]) else list(words.yes_or_no)


def _choices(clauses: list[str], words: _Grammar) -> list[str]:
    either = re.compile(rf"(?i)(?:\A| ){words.either} ")
    last = max((at for at, clause in enumerate(clauses) if either.search(clause)), default=None)
    if last is None:
        return []
    # A list goes back as far as the clause that asks. What stands before that is a name or a remark.
    asking = rf"{words.closed_question}|{words.open_question}|{words.offer}"
    first = max((at for at in range(last + 1) if _starts(asking, clauses[at])), default=0)
    items = [item for clause in clauses[first : last + 1] for item in either.split(clause) if item]
    if _starts(words.open_question, items[0]):  # "Which is better, this or that?", perhaps with no comma
        items = items[1:] if items[2:] else [" ".join(items[0].split()[-len(items[-1].split()) :]), *items[1:]]
    if items[2:] and _starts(words.small_words[0], items[0]) and not _starts(words.small_words[0], items[1]):
        items = items[1:]  # "For lunch, soup or salad?"
    if len(items) < 2 or re.fullmatch(words.no_choice + "(?: yet| else)?", items[-1], re.IGNORECASE):
        return []
    named = [re.sub(rf"(?i)\A{words.lead_in}", "", item).split() or item.split() for item in items]
    named[0] = _like(named[0], named[1], words)
    if named[-1][0][0].isdigit():  # "5 or 10 mg"
        named = [choice + named[-1][1:] * (len(choice) == 1 and choice[0][-1].isdigit()) for choice in named]
    turned = (" ".join(words.turned.get(word.lower(), word) for word in choice) for choice in named)
    return [capitalised(choice) + "." for choice in turned if len(choice.split()) <= _MOST_WORDS]


def _like(first: list[str], second: list[str], words: _Grammar) -> list[str]:
    """The end of the first choice that matches the second, without what they share: "the pain in | your arm"."""
    for kind in words.small_words:
        if _starts(kind, second[0]):
            return first[max((at for at, word in enumerate(first) if _starts(kind, word)), default=0) :]
    has_subject = _starts(words.small_words[-1], first[0]) and len(first) > len(second) + 1
    are_numbers = second[0][0].isdigit() and first[-1][-1].isdigit()
    if are_numbers or (second[0].istitle() and first[-1].istitle() and not first[0].istitle()):
        return first[-1:]
    has_preposition = any(_starts(words.small_words[0], word) for word in first[-len(second) - 1 : -len(second)])
    return first[-len(second) :] if has_subject or has_preposition else first
