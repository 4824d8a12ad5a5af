"""The same search runs on the n-gram model and the language model, so most checks run on both."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from predictors.initials import comparable, fold, initials, parts
from predictors.requests import Background, ExpandRequest, Turn, exact_keys

TEA = ["Would you like some tea?"]
PROPERTY = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
KEYS = st.text("abcdefghilmnoprstwyz,1", min_size=1, max_size=6)


def test_initials_become_the_sentence(either):
    assert "No, I'm fine." in either.expand("n,imf", context=TEA)


def test_a_long_question_keeps_its_mark_without_the_language_model(ngram):
    questions = [option for option in ngram.expand("cyttcbal") if option.startswith(("Can you", "Could you"))]
    assert questions and all(option.endswith("?") for option in questions)


def test_the_partners_words_choose_between_readings(llm):
    assert "Red." in llm.expand("r", context=["Which color do you want, red or blue?"])[:2]
    assert "Rice." in llm.expand("r", context=["Do you want rice or potatoes?"])[:2]


@PROPERTY
@given(KEYS)
def test_some_option_fits_the_keys_exactly_and_none_repeats(ngram, keys):
    options = ngram.expand(keys, context=TEA)
    assert keys in {fold(initials(option)) for option in options}
    assert len(set(map(comparable, options))) == len(options)


@PROPERTY
@given(st.lists(st.text("abcdefghijklmnopqrstuvwxyzñ", min_size=1, max_size=9), min_size=1, max_size=4))
def test_any_words_can_be_spelled(ngram, words):
    spelled = {at: f"{word} " for at, word in enumerate(words)}
    assert words in map(parts, ngram.expand("".join(word[0] for word in words), spelled=spelled))


@PROPERTY
@given(KEYS, st.lists(KEYS, max_size=2))
def test_earlier_requests_do_not_change_the_options(ngram, keys, detours):
    ngram.expand("x", context=["Something else."])
    at_once = ngram.expand(keys, context=TEA, n=20)
    for detour in detours:
        ngram.expand(keys[:2] + detour, context=TEA)
    assert ngram.expand(keys, context=TEA, n=20) == at_once


def test_the_language_model_gives_the_same_options_however_they_were_typed(llm):
    asked = {"context": TEA, "text": "Yes. ", "n": 30}
    at_once = llm.expand("cyp", **asked)
    llm.expand("a", context=["Something else."])
    llm.words("Yes. Ca", context=TEA)
    for keys in "", "c", "cx", "cxz", "c", "cy":
        llm.expand(keys, **asked)
    assert llm.expand("cyp", **asked) == at_once


def test_a_wrong_key_is_forgiven_when_its_neighbour_was_likely(either):
    assert "Thank you." in either.expand([{"r": 0.7, "t": 0.3}, {"y": 1.0}])


def test_spelling_into_a_word_works_out_the_rest_again(either):
    options = either.expand("pctn", spelled={3: "nu"})
    assert "Please call the nurse." in options
    assert all(parts(option)[3].startswith("nu") for option in options)


def test_a_word_that_no_model_knows_can_be_spelled(llm):
    assert "where is zxqvik" in map(comparable, llm.expand("wiz", spelled={2: "zxqvik "}))


def test_a_name_in_the_vocabulary_wins_where_it_fits(either):
    assert "Please call Marisol." not in either.expand("pcm")
    assert "Please call Marisol." in either.expand("pcm", vocabulary=["Marisol"])


BOARD = (
    "splint sling swab syringe stitches spasm saliva skeleton skull spine shoulder stomach sweat sore swell "
    "muscle mouth medicine medical ankle airway allergy bandage bladder bowel braces calf cavity cheek chin elbow "
    "fever forearm glands hives hip itch jaw kidney knee limbs liver lungs nausea ointment pelvis rash ribs "
    "thigh thumb toe tongue torso vertigo waist wrist wound apple banana carrot cereal cheese cookie grape lemon "
    "melon noodle onion orange pancake peach pear pepper pickle potato pretzel pudding raisin salad sandwich sausage "
    "spinach steak taco tomato waffle yogurt badger camel donkey eagle ferret giraffe hamster kitten lizard monkey "
    "otter parrot rabbit seal sheep snail spider squirrel tiger turtle walrus weasel whale zebra apron blouse boots "
    "cardigan gloves jacket jeans mittens pajamas sandals scarf slippers socks sweater vest balloon crayon doll drum "
    "kite marble puzzle robot scooter swing whistle attic balcony carpet cellar chimney closet drawer fence garage"
)


def test_a_boards_ordinary_words_neither_spoil_sentences_nor_crowd_out_names(ngram):
    vocabulary = [*BOARD.split(), "Marisol"]
    for keys in "cysm", "iwtsy", "wtt":
        assert ngram.expand(keys, vocabulary=vocabulary)[:3] == ngram.expand(keys, vocabulary=["Marisol"])[:3]
    assert "Please call Marisol." in ngram.expand("pcm", vocabulary=vocabulary)


def test_a_chosen_word_keeps_its_favour_beside_a_board_or_a_list(ngram):
    def offers_it(*others, chosen=()):
        background = Background(("hoist", *others), chosen=frozenset(chosen))
        return "Get the hoist." in ngram.engine.answer(ExpandRequest(keys=exact_keys("gth"), background=background))

    assert offers_it(*BOARD.split()[:40]) and offers_it(*BOARD.split(), chosen=["hoist"])
    assert not offers_it(*BOARD.split())


def test_a_saved_words_favour_reaches_neither_longer_words_nor_places_that_it_does_not_suit(llm):
    assert not [option for option in llm.expand("d", vocabulary=["Dr. Okafor"]) if option.startswith(("Dru", "Dri"))]
    assert "Hey baclofen." not in llm.expand("hb", vocabulary=["baclofen"])
    assert "Ask about baclofen." in llm.expand("aab", vocabulary=["baclofen"])


def test_no_option_dangles_or_runs_together(either):
    assert "Take your" not in either.expand("ty")
    assert not [option for option in either.expand("gm2", n=20) if "g2" in option]
    assert not [option for option in either.expand("hb,", n=20) if option[-2] == ","]
    assert not [option for option in either.expand("pcs", spelled={2: "sian "}, n=40) if "e'sian" in option.lower()]


def test_a_unit_after_a_number_is_not_taken_for_initials(ngram):
    assert ngram.expand("ml", text="Give me 2.5 ")[0] == "ml." and ngram.words("Give me 2.5 ml")[0] == "ml"
    assert "ml." not in ngram.expand("ml", text="Give me ")


def test_names_keep_their_accents_and_their_second_half(either):
    assert "Please call Łukasz O'Hara." in either.expand("pcloh", vocabulary=["Łukasz O'Hara"], spelled={1: "ca"})


def test_a_name_in_the_notes_is_used(llm):
    options = llm.expand("hib", notes=["Their dog is called Biscuit."], context=["I took the dog to the vet."])
    assert "How is Biscuit?" in options


def test_the_users_own_phrase_wins_even_when_it_is_half_written(either):
    phrases = ["Tilt my chair back a smidge!"]
    assert either.expand("tmcbas", phrases=phrases)[0] == phrases[0]
    assert either.expand("bas", text="Tilt my chair ", phrases=phrases)[0] == "back a smidge!"


def test_an_option_continues_the_message_with_no_capital(either):
    assert "some water." in either.expand("sw", text="I would like ")


def test_questions_get_a_question_mark(either):
    assert "How are you?" in either.expand("hay")


def test_digits(either):
    assert "at 10" in map(comparable, either.expand("a10", context=["When is the nurse coming?"]))


def test_a_piece_of_a_long_sentence_is_left_open(llm):
    assert "I would like to go to the" in llm.expand("iwltgtt", n=8)


def test_twenty_initials_in_a_very_long_conversation_with_the_user_speaking_twice(either):
    context = [*(["How was the day? " * 40, "Fine."] * 500), Turn("me", "I have an idea."), Turn("me", "Listen.")]
    keys = initials("I would like to go to the park with you and the kids if it is not too cold today")
    options = either.expand(keys, context=context)
    assert len(options) == 5 and initials(options[0]) == keys


def test_replace_offers_words_with_the_same_initial_that_suit_both_sides(either):
    options = either.replace("Please open the wallet.", 3)
    assert "window" in options and "wallet" not in options and all(word[0] in "wW" for word in options)
    assert "Turn" in either.replace("Take off the light.", 0)


def test_a_common_name_wins_too(either):
    assert "Please call Mary Jane." in either.expand("pcmj", vocabulary=["Mary Jane"])


def test_blanks_among_the_keys_are_ignored_and_a_typed_final_mark_is_kept(ngram):
    assert ngram.expand("t\ty\r") == ngram.expand("ty")
    assert "You are here?" in ngram.expand("yah?")


def test_numbers_and_unknown_words_are_spaced_as_people_write_them(ngram):
    assert ngram.expand("a7:30")[0].endswith(" 7:30.") and ngram.expand("ih$20")[0].endswith(" $20.")
    assert ngram.expand("pcz", spelled={2: "zbigniewski "})[0].lower() == "please call zbigniewski."


def test_no_option_has_a_space_before_a_comma(either):
    options = either.expand("y,p", context=["Would you like some tea?"], n=40)
    assert "Yes, please." in options and not [option for option in options if " ," in option]
