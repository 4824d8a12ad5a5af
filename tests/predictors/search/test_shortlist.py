from predictors.search.options import Option
from predictors.search.shortlist import shortlist

COPIES = [f"put the fan on {end}" for end in ("low", "later", "lightly", "less", "loud", "last")]


def shown(others_score):
    options = [Option(text, ".", -0.1 * at) for at, text in enumerate(COPIES)]
    options.append(Option("pass that fork over, love", ".", others_score))
    return [options[at].text for at in shortlist(options, 5, 5)]


def test_a_near_copy_gives_way_to_another_reading_that_is_nearly_as_likely():
    assert shown(-0.6)[0] == COPIES[0] and "pass that fork over, love" in shown(-0.6)


def test_it_does_not_give_way_to_a_far_less_likely_one():
    assert sorted(shown(-3.0)) == sorted(COPIES[:5])
