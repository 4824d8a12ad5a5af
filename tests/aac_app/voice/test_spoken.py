import re
import subprocess
import sys
from contextlib import closing
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aac_app.composer.physical import press
from aac_app.profile.entries import make_entry
from aac_app.profile.store import Profile
from aac_app.voice.spoken.language import language
from aac_app.voice.spoken.reader import Reader
from aac_app.voice.text import sentences
from tests.support.typist import HeldBackPredictions, Typist
from tests.support.waiting import emissions, wait_until

seeded = settings(derandomize=True, deadline=None, max_examples=200)
READER, NONE = Reader(), {}


def say(text, pronunciations=NONE, setting="en", voice=""):
    return " ".join(READER.spoken(sentence, pronunciations, setting, voice) for sentence in sentences(text))


def examples(table):
    """Lines of `written | spoken`. A line with no bar is said as it is written."""
    rows = [[side.strip() for side in line.split("|")] for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("written", "spoken"), [(row[0], row[-1]) for row in rows])


@examples("""
    Give me .5 ml.          | Give me zero point five milliliters.
    50 mcg                  | fifty micrograms
    1mg or 0.25MG           | one milligram or zero point two five milligrams
    1,000 IU                | one thousand international units
    10 000 steps            | ten thousand steps
    1,5 ml                  | one comma five milliliters
    50 mL/hr                | fifty milliliters per hour
    5 mg/2 ml               | five milligrams per two milliliters
    5/325 mg                | five slash three hundred and twenty-five milligrams
    2 tablets/day           | two tablets per day
    2x a day, q4h           | two times a day, every four hours
    How many mg?            | How many milligrams?
    My Mg and HR            | My Mg and H R
    20 5 mg tablets         | twenty, five milligrams tablets
    1-2 tablets             | one to two tablets
    500–1000 mg             | five hundred to one thousand milligrams
    5mg-10mg                | five milligrams to ten milligrams
    5 mg - 2 tablets        | five milligrams dash two tablets
    Bed 5 - 2 tablets       | Bed five dash two tablets
    1/2 a tablet            | half a tablet
    ¾ cup                   | three quarters of a cup
    1½ tsp or 1-1/2 tsp     | one and a half teaspoons or one and a half teaspoons
    1/2 hr                  | half an hour
    Pain is 8/10            | Pain is eight out of ten
    BP 120/80               | B P one hundred and twenty over eighty
    98.6°F                  | ninety-eight point six degrees Fahrenheit
    My temp is 38C          | My temp is thirty-eight degrees Celsius
    Seat 38C                | Seat thirty-eight C
    It is -5 outside        | It is minus five outside
    COVID-19                | covid nineteen
    92%                     | ninety-two percent
    5 m                     | five m
    10² and 2¹⁰             | ten squared and two to the power of ten
    ٣ or １２               | three or twelve
    5-3=2                   | five minus three equals two
    I am 5'10"              | I am five foot ten
    He said "5" twice       | He said "five" twice
    $12.50                  | twelve dollars and fifty cents
    $.50 or £1.01           | fifty cents or one pound and one penny
    $1.5 million            | one point five million dollars
    $5-$10 or 20€           | five to ten dollars or twenty euros
""")
def test_quantities(written, spoken):
    assert say(written) == spoken


@examples("""
    Call 911                | Call nine one one
    Ring 999 for 999 days   | Ring nine nine nine for nine hundred and ninety-nine days
    2025550142              | two zero two, five five five, zero one four two
    (202) 555-0142          | two zero two, five five five, zero one four two
    555-1234                | five five five, one two three four
    +44 20 7946 0958        | plus four four, two zero, seven nine four six, zero nine five eight
    555 0142                | five five five, zero one four two
    999!                    | nine nine nine!
    1-800-FLOWERS           | one, eight zero zero-flowers
    007                     | zero zero seven
    My PIN is 1234          | My pin is one two three four
    9:00                    | nine o'clock
    9:05 p.m. or 14:30      | nine oh five P M or fourteen thirty
    At 9 a.m.               | At nine A.M.
    9-5pm                   | nine to five P M
    9:00 - 10:30            | nine o'clock to ten thirty
    May 5, 1985             | May fifth, nineteen eighty-five
    the 21st of Jan         | the twenty-first of January
    Give Jan 2 tablets      | Give Jan two tablets
    25/12/2026              | the twenty-fifth of December, twenty twenty-six
    2027-01-02              | January second, twenty twenty-seven
    3/4/2027                | three, four, twenty twenty-seven
    Come on 3/4             | Come on three slash four
    in the 80s, in 2005     | in the eighties, in two thousand and five
    Wait 30s                | Wait thirty s
    ann.lee4@example.com    | ann dot lee four at example dot com
    www.example.org/help    | W W W dot example dot org slash help
""")
def test_numbers_that_name_something_and_addresses(written, spoken):
    assert say(written) == spoken


@examples("""
    Check my IV             | Check my I V
    my iv's out             | my I V's out
    stage IV                | stage four
    BiPAP or CPAP           | bye pap or see pap
    Flush the PEG           | Flush the peg
    I have ALS.             | I have A.L.S.
    O2 PRN                  | O two P R N
    Ask the OT about MS     | Ask the O T about M S
    STOP IT NOW             | stop it now
    HELP US, MY IV IS OUT   | help us, my I V is out
    I CAN'T GET A BREATH    | I can't get a breath
    Please STOP IT          | Please stop it
    Stop IT now             | Stop it now
    my i.v. is out          | my I V is out
    I worked in IT          | I worked in I T
    OW NOOOO                | ow noooo
    Dr. Lee of Oak Dr.      | Doctor Lee of Oak Drive.
    St. Mary's on Elm St    | Saint Mary's on Elm Street
    e.g. tea w/ milk & jam  | for example tea with milk and jam
    Mr. Ng                  | Mister Ng
    A well-known x-ray, isn't it?
    İstanbul and नमस्ते 😀
""")
def test_abbreviations_and_capitals(written, spoken):
    assert say(written) == spoken


@examples("""
    2,5 ml o ,5 ml          | dos coma cinco mililitros o cero coma cinco mililitros
    1'5 ml c/8 h            | uno coma cinco mililitros cada ocho horas
    1 mg cada 1 h           | un miligramo cada una hora
    21 días y 21 noches     | veintiún días y veintiuna noches
    200 pastillas           | doscientas pastillas
    1/2 pastilla            | media pastilla
    21.000 €                | veintiún mil euros
    12,50 €                 | doce euros con cincuenta céntimos
    1.125 mg                | uno punto uno dos cinco miligramos
    37,5 ºC                 | treinta y siete coma cinco grados centígrados
    a la 1:30               | a la una y treinta
    el 1 de mayo            | el uno de mayo
    25/12/2026              | veinticinco de diciembre de dos mil veintiséis
    3er piso, 2ª puerta     | tercer piso, segunda puerta
    Llama al 112            | Llama al uno uno dos
    Sra. Díaz, TENGO ELA    | señora Díaz, tengo ela
""")
def test_spanish(written, spoken):
    assert say(written, setting="es") == spoken


def test_with_two_languages_each_sentence_has_its_own_and_a_bare_number_has_the_voices():
    assert say("I need 2 pills. Necesito 2 pastillas.", setting="en+es") == "I need two pills. Necesito dos pastillas."
    voices = ("", "system:Spanish (Spain)", "piper:es_MX-ald-medium")
    assert [say("2 mg", setting="en+es", voice=voice) for voice in voices] == [
        "two milligrams",
        *["dos miligramos"] * 2,
    ]


@pytest.mark.parametrize(
    ("voice", "spoken"),
    [
        ("system:French (France)", "rozay: 0.5 ml"),
        ("system:German", "rozay: 0.5 ml"),
        (r"system:HKEY_LOCAL_MACHINE\Tokens\TTS_MS_FR-FR_HORTENSE_11.0", "rozay: 0.5 ml"),
        (r"system:HKEY_LOCAL_MACHINE\Tokens\MSTTS_V110_deDE_KatjaM", "rozay: 0.5 ml"),
        ("system:com.apple.voice.compact.it-IT.Alice", "rozay: 0.5 ml"),
        (r"system:HKEY_LOCAL_MACHINE\Tokens\MSTTS_V110_esMX_SabinaM", "rozay: cero punto cinco mililitros"),
        (r"system:HKEY_LOCAL_MACHINE\Tokens\TTS_MS_EN-CA_LINDA_11.0", "rozay: zero point five milliliters"),
        (r"system:HKEY_LOCAL_MACHINE\Tokens\Banked voice", "rozay: zero point five milliliters"),
        ("system:English (America)", "rozay: zero point five milliliters"),
    ],
)
def test_a_voice_in_a_third_language_reads_digits_itself(voice, spoken):
    assert say("Xrose: .5 ml", {"Xrose": "rozay"}, voice=voice) == spoken


def test_a_name_saved_in_lower_case_leaves_the_ordinary_word_alone():
    saved = {"can": "jahn", "rose": "rozay", "read": "red"}
    assert (
        say("Can you tell Can I can go? It rose. I read it.", saved) == "Can you tell jahn I can go? It rose. I red it."
    )


@examples("""
    Take two 5 mg           | Take two, five milligrams
    Give 5-325 mg           | Give five dash three hundred and twenty-five milligrams
    Give 5-10 mg            | Give five to ten milligrams
    Nuedexta 20-10 mg       | Nuedexta twenty dash ten milligrams
    Sinemet 25-100 mg       | Sinemet twenty-five dash one hundred milligrams
    Norco 10-325            | Norco ten dash three hundred and twenty-five
    Sinemet 1-2 tablets     | Sinemet one to two tablets
    Sinemet 1-1.5 tablets   | Sinemet one to one point five tablets
    Sinemet 10-15 min ahead | Sinemet ten to fifteen minutes ahead
    Hydrocodone 5-10 mg     | Hydrocodone five to ten milligrams
    After Norco 3/10        | After Norco three out of ten
    From 10 mg => 5 mg      | From ten milligrams to five milligrams
    Call if temp >= 38      | Call if temp at least thirty-eight
    Feed on 3/4 strength    | Feed on three quarters strength
    Go from 10mg->5mg       | Go from ten milligrams to five milligrams
    BiPAP is on 16/4        | bye pap is on sixteen slash four
    I am on 1/4 tablet      | I am on one quarter of a tablet
    A dose of 1950 units    | A dose of one thousand nine hundred and fifty units
    My account has 500      | My account has five hundred
    Sinemet 25/100          | Sinemet twenty-five slash one hundred
    I scored 25/100         | I scored twenty-five out of one hundred
    A 1:10 dilution         | A one to ten dilution
    My phone cost 250 euros | My phone cost two hundred and fifty euros
    2-3 x a day             | two to three times a day
    Send a .pdf file        | Send a dot P D F file
""")
def test_a_neighbour_tells_what_a_number_or_stop_means(written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "setting", "wrong"),
    [("If pain => 7", "en", "pain to seven"), ("Vitamin C/8h", "en", "Vitamin every"), ("5'10\"", "es", "coma")],
)
def test_a_sign_with_two_meanings_is_not_given_the_wrong_one(written, setting, wrong):
    assert wrong not in say(written, setting=setting)


def test_a_spanish_dose_that_countries_read_differently_has_its_mark_named():
    assert say("1.250 mg", setting="es") == "uno punto dos cinco cero miligramos"


def test_the_languages_have_the_same_tables():
    english, spanish = language("en"), language("es")
    assert (set(english.joiners), set(english.signs)) == (set(spanish.joiners), set(spanish.signs))
    assert set(spanish.words) - set(english.words) == {"feminine", "masculine"}
    assert set(english.words) <= set(spanish.words)


@pytest.mark.parametrize(
    ("written", "sounds"),
    [
        ("Check my IV now", "aɪviː"),
        ("I have ALS too", "eɪɛlɛs"),
        ("The PA is here", "piːeɪ"),
        ("Room 4A is free", "fɔːɹeɪ"),
        ("At 9 am today", "naɪneɪɛm"),
        ("BiPAP", "baɪpæp"),
        ("PEG", "pɛɡ"),
        ("STOP IT NOW", "stɑːpɪtnaʊ"),
        ("My trach", "tɹeɪk"),
    ],
)
def test_espeak_gives_the_words_the_intended_sounds(written, sounds):
    phonemizer = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()
    assert sounds in re.sub("[ ˈˌʲ]", "", "".join(phonemizer.phonemize("en-us", say(written))[0]))


NAMES = {
    **{"Can": "jahn", "Won": "wawn", "Said": "sah-EED", "Will": "vill", "May": "my", "Rose": "rozay", "Jack": "zhak"},
    **{"US": "you ess", "O'Shea": "oh shay", "Prof. Ng": "professor ing", "Siobhan": "shivawn", "Zoë": "zo ee"},
    **{"Jo": "Joe", "Jo Ng": r"Joe \Ing", "Joe": "wrong", "": "wrong", "riluzole": "rill you zole", "IV": "drip"},
}


@examples("""
    I can't breathe
    Can you help? Can't you? Can I go?
    Will always love you. Won't you? I won. He said so.
    Said nothing. Won the game. May I?
    Mom, Can you come?
    Help US now             | Help us now
    Can Will come?          | Can vill come?
    He asked, "Can you come?"
    I Can Do It
    Help us pick a rose in May
    Pass the jack to Joanna
    I CAN'T BREATHE         | I can't breathe
    YES I CAN, HELP US      | yes I can, help us
    I CAN do it             | I can do it
    Can is here             | jahn is here
    Can, can you come?      | jahn, can you come?
    Tell Can I can          | Tell jahn I can
    CALL CAN                | call jahn
    Said said Won won       | sah-eed said wawn won
    Will’s car              | vill's car
    Rose I need you         | rozay I need you
    Dr. Can                 | Doctor jahn
    the US                  | the you ess
    O’Shea or o'shea        | oh shay or oh shay
    Prof. Ng or prof ng     | professor ing or professor ing
    SIOBHAN's job, siobhan  | shivawn's job, shivawn
    jo and Jo Ng            | Joe and Joe \\Ing
    Zoe\u0308               | zo ee
    jo@example.com          | jo at example dot com
    Riluzole 50 mg by IV    | rill you zole fifty milligrams by drip
""")
def test_a_pronunciation_changes_its_name_alone(written, spoken):
    assert say(written, NAMES) == spoken


def test_the_echo_of_a_first_word_does_not_take_a_verb_for_a_name():
    assert [READER.spoken(word, NAMES, echo=True) for word in ("Can", "Will", "Rose")] == ["can", "will", "rozay"]
    assert say("Can", NAMES) == "jahn"


WORDS = ["can", "won", "said", "will", "us", "mark", "bill", "hope", "don", "he", "it", "pat", "jack"]


@seeded
@given(
    st.sampled_from(WORDS),
    st.sampled_from([str.title, str.upper]),
    st.lists(st.sampled_from([*WORDS, "can't", "won’t", "don't", "Willow", "Cans", "USA", "12.5", "it's"]), min_size=1),
)
def test_no_pronunciation_changes_another_word(name, case, words):
    text = "I " + " ".join(words)
    assert say(text, {case(name): "wrong", "5": "wrong", "Sa": "wrong"}) == say(text)


def test_a_sentence_looks_up_its_own_words_and_never_goes_through_the_pronunciations():
    class Counting(dict):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    names = Counting({f"Name{number}x": f"name {'abcdefghij'[number % 10]}" for number in range(100_000)})
    assert say("Hello name99999x.", names) == "Hello name j."
    passes = names.passes
    assert say("Ask Name7x. Bye.", names) == "Ask name h. Bye."
    assert names.passes == passes


SMALL = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "es": "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis "
    "diecisiete dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis "
    "veintisiete veintiocho veintinueve",
}
TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
)
HUNDREDS = "dos tres cuatro - seis sete ocho nove"
VALUES = {
    **{word: value for words in SMALL.values() for value, word in enumerate(words.split())},
    **{word: 10 * tens for words in TENS for tens, word in enumerate(words.split(), 2)},
    **{f"{stem}cientos": 100 * hundreds for hundreds, stem in enumerate(HUNDREDS.split(), 2)},
    **{"un": 1, "veintiún": 21, "cien": 100, "ciento": 100, "quinientos": 500},
}
SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12, "mil": 3, "millón": 6, "millones": 6}


def whole_value(words):
    """Reads number words back without the library that wrote them."""
    words = [word for word in words if word in VALUES or word in SCALES or word == "hundred"]
    if all(VALUES.get(word, 10) < 10 for word in words):
        return int("".join(str(VALUES[word]) for word in words) or 0)
    if scales := [word for word in words if word in SCALES]:
        at = words.index(max(scales, key=SCALES.get))
        return (whole_value(words[:at]) or 1) * 10 ** SCALES[words[at]] + whole_value(words[at + 1 :])
    total = 0
    for word in words:
        total = total * 100 if word == "hundred" else total + VALUES[word]
    return total


def value_of(spoken):
    before, *after = (re.findall(r"\w+", side) for side in re.split("point|coma", spoken))
    decimals = "".join(str(VALUES[word]) for side in after for word in side if word in VALUES)
    return Decimal(f"{'-' * ('minus' in before or 'menos' in before)}{whole_value(before)}.{decimals}")


def written_numbers(largest):
    wholes = st.integers(0, 2200) | st.integers(0, largest)
    decimals = st.text("0123456789", min_size=1, max_size=5).map(".{}".format)
    whole = wholes.map(str) | wholes.map("{:,}".format) | wholes.map("0{}".format)
    return st.tuples(st.sampled_from(["", "-"]), whole | decimals | st.tuples(whole, decimals).map("".join)).map(
        "".join
    )


@settings(seeded, max_examples=100)
@given(written_numbers(10**18), st.sampled_from(["{}", "give me {} ml", "take {}mg now", "it is {}.", "({}%)"]))
def test_any_number_typed_reaches_the_voice_with_the_same_value(number, message):
    user = Typist(HeldBackPredictions())
    for key in message.format(number):
        press(user.composer, key)
    assert value_of(say(user.text)) == Decimal(number.replace(",", ""))


@seeded
@given(written_numbers(10**11), st.sampled_from(["{}", "dame {} ml", "son {} días"]))
def test_any_spanish_number_keeps_its_value(number, message):
    number = number.replace(",", "")
    assert value_of(say(message.format(number.replace(".", ",")), setting="es")) == Decimal(number)


PIECES = [*"0123456789.,:/-+$€%°'\" ()#@xAſKİı²½٣\u0301\0", "mg", "am", "May", "st", "Dr", "IV", "º", "000", " ", "h"]


@settings(seeded, max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["en", "es", "en+es"]))
def test_any_text_is_read_and_no_digit_is_left_to_the_voice(text, setting):
    assert not re.search(r"\d", say(text, NAMES, setting))


@pytest.mark.parametrize("form", ["{}", "${}.50", "{}th", "1/{}", "{} mg", "1.{}", "{0}-{0}"])
def test_a_huge_number_loses_no_digit(form):
    assert READER.spoken(form.format("7" * 5000), NONE).count("seven") == 5000 * form.count("{")


def test_the_speaker_reports_and_finds_recordings_by_the_written_text(make_speaker, recorder):
    looked_up, given_to_voice = [], []
    speaker = make_speaker(looked_up.append, rate=2)
    speaker.language, started, render = "es", emissions(speaker.started), speaker.voices.render
    speaker.voices.render = lambda job, done: (given_to_voice.append(job.text), render(job, done))
    speaker.say("2 mg")
    wait_until(lambda: not speaker.speaking)
    assert (set(looked_up), len(started), given_to_voice) == ({"2 mg"}, 1, ["dos miligramos"])
    assert "2 mg" in started[0]


def sayso_say(*arguments):
    command = [sys.executable, "-m", "aac_app", "say", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_say_speaks_a_mixed_sentence_and_its_numbers_follow_their_language(recorder):
    text = ("--language", "en+es", "--rate", 2, "I took 2, pero necesito 3. 4")
    assert sayso_say("--words", *text).stdout.splitlines() == ["I took two, pero necesito tres.", "cuatro"]
    result = sayso_say(*text)
    assert (result.returncode, result.stderr) == (0, "") and recorder.audible_seconds > 0.6


def test_say_words_prints_a_sentence_a_line_and_leaves_the_profile_alone(tmp_path):
    with closing(Profile.open(tmp_path)) as profile:
        profile.entries.add(make_entry("Can", pronunciation="jahn"))
        profile.save_settings(profile.settings().changed(prediction={"language": "en+es"}))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = sayso_say("--words", "-5 is cold. Can can't go. Dame 1 pastilla.", "--profile", tmp_path)
    assert result.stdout.splitlines() == ["minus five is cold.", "jahn can't go.", "Dame una pastilla."]
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_say_names_a_missing_profile_or_a_mistyped_option(tmp_path):
    assert "no Sayso profile" in sayso_say("--words", "Hello", "--profile", tmp_path).stderr
    assert "no option --wrds" in sayso_say("--wrds", "Hello").stderr
