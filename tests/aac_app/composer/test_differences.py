from aac_app.ui.sentences import compared


def test_only_the_words_that_set_an_option_apart_stand_out():
    rows = compared(["I like tea.", "I love tea.", "", "I like Tom too."])
    assert [[word.text for word in row if word.stands_out] for row in rows] == [[], ["love"], [], ["Tom", "too."]]
