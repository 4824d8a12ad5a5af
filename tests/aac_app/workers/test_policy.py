from aac_app.workers.policy import Restarts


def test_the_wait_doubles_to_its_limit_for_ever_and_recovery_starts_it_afresh():
    restarts = Restarts(at_once=2, first_wait_s=1, longest_wait_s=5)
    assert [restarts.failed() for _ in range(2000)] == [0, 0, 1, 2, 4, *[5] * 1995]
    restarts.recovered()
    assert restarts.failed() == 0
