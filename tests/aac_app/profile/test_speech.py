"""Dictation's recordings and models, and the speech diary, are kept, backed up and erased like everything else."""

import os
from contextlib import closing

import pytest

from aac_app.audio.sound import Sound
from aac_app.profile import dictation
from aac_app.profile.archive import restore_backup, write_backup
from aac_app.profile.partners import Partner
from aac_app.profile.recovery import load_last_good
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups
from aac_app.profile.storage.audio import AudioStore
from aac_app.profile.storage.damaged import keep_aside
from aac_app.profile.store import Profile, forget_word, places_of
from predictors.requests import Lesson
from tests.support.profiles import files_holding


def flac():
    return Sound(os.urandom(3200), 16_000).encode()


def files(profile):
    return set(AudioStore(profile.folder).names())


def add_check(profile):
    check = os.urandom(4).hex()
    profile.diary.add(check, "passage", "The tide came in.", flac(), '{"words_per_minute": 150}')
    return check


def test_a_backup_brings_back_recordings_models_and_checks(profile, tmp_path):
    sound = profile.utterances.add("Hello there.", flac(), "read", heard="Hello dear.")
    profile.personal_models.add(b"weights", learned=[sound], figures={"before": 0.5, "after": 0.8})
    add_check(profile)
    profile.diary.set_scores("2026-03-01", '{"speech": 3}')
    profile.diary.correct(profile.diary.takes()[0].uid, "The tide came.", "{}")
    assert write_backup(profile.folder, tmp_path / "all.sayso") == 0
    assert restore_backup(tmp_path / "all.sayso", tmp_path / "new") == 0
    with closing(Profile.open(tmp_path / "new")) as new:
        assert new.utterances.all() == profile.utterances.all()
        assert new.personal_models.weights_in_use() == b"weights"
        (take,) = new.diary.takes()
        assert (take.text, take.corrected) == ("The tide came.", True)
        assert Sound.decode(new.diary.flac(take.uid)).seconds == 0.1
        assert new.diary.scores() == [("2026-03-01", '{"speech": 3}')]


ERASURES = {
    "message": lambda profile: profile.history.erase(["my code is zorblat"]),
    "word": lambda profile: forget_word(profile, "ZORBLAT"),
    "history": lambda profile: profile.history.erase_all(),
    "history with": lambda profile: profile.history.erase_all(profile.partners.all()[0].id),
    "partner": lambda profile: profile.partners.remove(profile.partners.all()[0]),
    "recording": lambda profile: profile.utterances.remove(profile.utterances.all()[1:]),
}


@pytest.mark.parametrize("erasure", ERASURES)
def test_an_erased_dictation_takes_its_audio_and_the_models_that_learned_it(profile, erasure):
    ana = profile.partners.save(Partner("Ana"))
    read = profile.utterances.add("The tide came in.", flac(), "read")
    earlier = profile.personal_models.add(b"earlier", learned=[read])
    said = profile.utterances.add("My code is zorblat.", flac(), "said", partner=ana.id)
    profile.personal_models.add(b"later", learned=[read, said])
    backups.back_up(profile.folder)
    assert places_of(profile, "zorblat") == "1 dictation recording"
    ERASURES[erasure](profile)
    assert files_holding(profile.folder, "zorblat") == []
    assert files(profile) == {read, earlier.weights}
    assert profile.personal_models.in_use() == earlier


@pytest.mark.parametrize("erasure", ["message", "word", "history", "history with", "partner"])
def test_erasing_a_dictation_too_old_to_be_kept_still_takes_the_model(profile, erasure, monkeypatch):
    monkeypatch.setattr(dictation, "KEPT_DICTATIONS", 1)
    ana = profile.partners.save(Partner("Ana"))
    profile.keep_message(Lesson("My code is zorblat.", "a"), ana.uid)
    said = profile.utterances.add("My code is zorblat.", flac(), "said", partner=ana.id)
    model = profile.personal_models.add(b"weights", learned=[said])
    profile.utterances.add("Good morning.", flac(), "said")
    profile.keep_message(Lesson("Typed since.", "a"))
    profile.history.erase(["Typed since."])
    assert profile.personal_models.in_use() == model and said not in files(profile)
    trained_on_from_it = profile.personal_models.add(b"later weights")
    ERASURES[erasure](profile)
    assert not {model.weights, trained_on_from_it.weights} & files(profile)


def test_a_banked_recording_takes_the_models_that_learned_it_when_its_last_phrase_goes(profile):
    earlier = profile.personal_models.add(b"earlier")
    profile.recordings.save("hello", "Hello.", flac())
    later = profile.personal_models.add(b"later", learned=[each.sound for each in profile.utterances.with_banked()])
    profile.recordings.attach(profile.recordings.takes()[0], "Hi.")
    backups.back_up(profile.folder)
    for left in later, earlier:
        profile.recordings.remove(profile.recordings.takes()[:1])
        assert profile.personal_models.in_use() == left
    assert files(profile) == {earlier.weights}


def test_a_forgotten_word_leaves_what_was_misheard_too(profile):
    profile.utterances.add("The tide came in.", flac(), "read", heard="Zorblat came in.")
    forget_word(profile, "zorblat")
    assert (files_holding(profile.folder, "Zorblat"), len(profile.utterances.all())) == ([], 1)


def test_erasing_reaches_what_only_a_restore_set_aside(profile, tmp_path):
    write_backup(profile.folder, tmp_path / "empty.sayso")
    profile.personal_models.add(b"weights", learned=[profile.utterances.add("Hello.", flac(), "said")])
    add_check(profile)
    restore_backup(tmp_path / "empty.sayso", profile.folder)
    assert (profile.utterances.all(), len(files(profile))) == ([], 3)
    profile.utterances.erase_all()
    assert len(files(profile)) == 1
    profile.diary.erase_all()
    assert files(profile) == set()


def test_removing_a_check_leaves_the_others(profile):
    first, second = add_check(profile), add_check(profile)
    backups.back_up(profile.folder)
    profile.diary.remove([first])
    assert ([take.check for take in profile.diary.takes()], len(files(profile))) == ([second], 1)


def test_removed_scores_are_in_no_file(profile):
    profile.diary.set_scores("2026-03-01", '{"zorblat": 3}')
    backups.back_up(profile.folder)
    profile.diary.set_scores("2026-03-01", "")
    assert files_holding(profile.folder, "zorblat") == []


def test_private_keeps_no_speech(profile):
    profile.set_private(True)
    for keep in (
        lambda: profile.utterances.add("Hello.", flac(), "said"),
        lambda: profile.personal_models.add(b"weights"),
        lambda: add_check(profile),
    ):
        with pytest.raises(ProfileError, match="Private"):
            keep()
    assert files(profile) == set()


def test_a_model_whose_recording_was_erased_meanwhile_is_not_kept(profile):
    sound = profile.utterances.add("Hello.", flac(), "said")
    profile.history.erase_all()
    with pytest.raises(ProfileError, match="erased"):
        profile.personal_models.add(b"weights", learned=[sound])
    backups.back_up(profile.folder)
    assert files(profile) == set()


def test_old_dictations_and_models_give_way(profile, monkeypatch):
    monkeypatch.setattr(dictation, "KEPT_DICTATIONS", 2)
    profile.utterances.add("Read.", flac(), "read")
    for number in range(7):
        profile.personal_models.add(b"part %d" % number, "unfinished")
        profile.personal_models.add(b"%d" % number, learned=[profile.utterances.add(f"{number}", flac(), "said")])
        backups.back_up(profile.folder)
    assert [each.text for each in profile.utterances.all()] == ["Read.", "5", "6"]
    models = profile.personal_models.all()
    assert [profile.personal_models.read(model) for model in models] == [b"2", b"3", b"4", b"5", b"6"]
    assert len(files(profile)) == 8
    for chosen in models[1], None:
        profile.personal_models.use(chosen)
        assert profile.personal_models.in_use() == chosen


def test_recordings_since_the_last_backup_are_saved_from_a_damaged_profile(tmp_path):
    with closing(Profile.open(tmp_path)) as profile:
        add_check(profile)
        backups.back_up(tmp_path)
        add_check(profile)
        profile.utterances.add("Hello.", flac(), "read")
        expected = profile.diary.takes(), profile.utterances.all()
    load_last_good(tmp_path, keep_aside(tmp_path))
    with closing(Profile.open(tmp_path)) as profile:
        assert (profile.diary.takes(), profile.utterances.all()) == expected
