"""Which events count as the switch, by the rule that every system's catcher shares."""

import pytest

from aac_app.desktop.messages import Switch
from aac_app.desktop.switches import Catcher


@pytest.fixture
def caught():
    presses = []
    catcher = Catcher(lambda: presses.append(True))
    catcher.catch(frozenset(Switch))
    return catcher, presses


@pytest.mark.parametrize("switch", Switch)
def test_a_held_switch_counts_once_and_none_of_it_gets_through(caught, switch):
    catcher, presses = caught
    assert all(catcher.takes(switch, down=down, injected=True) for down in (True, True, True, False, True))
    assert len(presses) == 2


def test_saysos_own_spaces_and_a_helpers_get_through(caught):
    catcher, presses = caught
    assert not any(catcher.takes(Switch.SPACE, down=down, modified=True) for down in (True, False))
    catcher.typing = True
    assert not any(catcher.takes(Switch.SPACE, down=down, injected=True) for down in (True, False))
    assert not presses
    assert catcher.takes(Switch.SPACE, down=True)


def test_only_the_switches_that_are_needed_are_taken(caught):
    catcher, _ = caught
    catcher.catch(frozenset([Switch.F8]))
    assert [switch for switch in Switch if catcher.takes(switch, down=True)] == [Switch.F8]
