"""What the user has saved or said comes back from a few keys."""

import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.store import Profile
from predictors.initials import initials
from predictors.requests import Background, ExpandRequest, Lesson, Said, Turn, exact_keys

PROPERTY = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
OWN = ["Well, Nadia, the ramp wobbles again!", "Point the fan at my feet.", "Dim the lamp, then shut the blinds."]
FAN, FIRE = "Put the fan on low.", "Put the fire out now."
HOUR, DAY = 3600, 86400


def options(asker, keys, background, context=()):
    return asker.engine.answer(ExpandRequest(keys=exact_keys(keys), background=background, context=context))


@pytest.mark.parametrize("keys", ["w,n,trwa", "wntrwa", "wn,trwa", "wnt", "w,nt", "wntwa", "wntrxwa"])
def test_a_phrase_comes_from_some_of_its_initials_with_or_without_commas(either, keys):
    assert OWN[0] in either.expand(keys, phrases=OWN)[:2]


@PROPERTY
@given(st.sampled_from(OWN), st.integers(3, 9), st.booleans())
def test_its_spans_say_which_words_had_keys(ngram, phrase, count, with_commas):
    keys = initials(phrase if with_commas else phrase.replace(",", ""))[:count]
    found = next(option for option in ngram.expand(keys, phrases=OWN) if option == phrase)
    given_by = [keys[start:end].rstrip(",") for start, end in found.spans]
    assert len(given_by) == len(phrase.split()) and "".join(given_by) == keys.replace(",", "")
    assert all(word.lower().startswith(key) for word, key in zip(phrase.split(), given_by, strict=True))


def test_a_comma_is_written_once_whoever_gives_it(ngram):
    assert ngram.expand("ntr", text="Well, ", phrases=OWN)[0] == "Nadia, the ramp wobbles again!"
    assert ngram.expand("ntr", text="Well ", phrases=OWN)[0] == ", Nadia, the ramp wobbles again!"


def test_a_number_in_its_untyped_rest_is_not_guessed(ngram):
    phrases = ["Bring me 15 mg of baclofen."]
    assert not [keys for keys in ("bm", "bm1", "bmmob", "bm5mob") if phrases[0] in ngram.expand(keys, phrases=phrases)]
    assert ngram.expand("bm15", phrases=phrases)[0] == phrases[0]


def test_many_phrases_with_one_start_leave_room_for_a_new_sentence(ngram):
    phrases = [f"Tell Yusuf about the {thing}." for thing in ("ramp", "van", "bills", "hoist", "roof", "dog")]
    assert "Thank you." in ngram.expand("ty", phrases=phrases)


def test_the_users_words_and_names_serve_in_new_sentences(either):
    said = ["Is the nebulizer charged?", "Ask Quenby about Friday."]
    assert "Where is the nebulizer?" in either.expand("witn", phrases=said)
    assert "Where is Quenby?" in either.expand("wiq", phrases=said)
    assert "Where is the nebulizer?" not in either.expand("witn", phrases=said[1:])


@pytest.mark.parametrize(("likelier", "other"), [(FAN, FIRE), (FIRE, FAN)])
@pytest.mark.parametrize(
    ("ages", "others_ages"),
    [([9 * DAY, 10 * DAY, 11 * DAY], [9 * DAY]), ([DAY], [30 * DAY]), ([3 * DAY], [3 * DAY - 10 * HOUR])],
    ids=["often", "lately", "at this hour"],
)
def test_when_a_message_was_said_counts(ngram, likelier, other, ages, others_ages):
    past = [Said(text, time.time() - age) for text, each in ((likelier, ages), (other, others_ages)) for age in each]
    found = options(ngram, "ptf", Background(phrases=(FAN, FIRE), past=tuple(sorted(past, key=lambda said: said.at))))
    assert found.index(likelier) < found.index(other)


@pytest.mark.parametrize(("cue", "sequel"), [("I am hot.", FAN), ("It smells of smoke.", FIRE)])
def test_what_followed_the_users_last_turn_before_counts(ngram, cue, sequel):
    then = time.time() - DAY
    past = tuple(Said(text, then + at) for at, text in enumerate(["I am hot.", FAN, "It smells of smoke.", FIRE]))
    background = Background(phrases=tuple(said.text for said in past), past=past)
    assert options(ngram, "ptf", background, (Turn("me", cue),))[0] == sequel


def test_what_was_said_to_this_partner_comes_first_and_to_another_never(ngram):
    profile = Profile.temporary()
    for name in "Ana", "Ben":
        profile.partners.save(Partner(name=name))
    ana, ben = (partner.id for partner in profile.partners.all())
    profile.keep_message(Lesson(FIRE), profile.partners.all()[0].uid)
    profile.keep_message(Lesson(FAN))
    assert options(ngram, "ptf", profile.background(PartnerAndTopic(ana)))[:2] == [FIRE, FAN]
    with_ben = profile.background(PartnerAndTopic(ben))
    assert FIRE not in repr(with_ben) and FIRE not in options(ngram, "ptf", with_ben)
    profile.close()
