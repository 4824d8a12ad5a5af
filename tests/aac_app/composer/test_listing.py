from aac_app.composer.pages.listing import ListPage
from keyboards.targets import Button
from tests.support.typist import HeldBackPredictions, Typist


class Numbers(ListPage):
    def entries(self):
        return [Button(f"n:{number}", str(number), print) for number in range(40)]


def test_a_long_list_turns_through_every_entry_and_wraps():
    user = Typist(HeldBackPredictions())
    user.composer.open(Numbers(user.composer))
    seen = []
    for _ in range(3):
        seen += user.labels("n")
        user.select("next")
    assert seen == [str(number) for number in range(40)]
    user.select("previous")
    assert user.labels("n")[-1] == "39"
