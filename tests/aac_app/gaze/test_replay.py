import pytest

from aac_app.gaze.sources import SourceError, SourceState
from aac_app.gaze.sources.recordings import read_recording
from keyboards.geometry import Rect
from tests.aac_app.gaze.eyes import SCREEN, PointerEyes, centre


def play(gaze, seconds):
    return [selection.target.id for poll in range(60 * seconds) for selection in gaze.poll(100 + poll / 60)]


def write_looks(path, keys):
    points = [SCREEN.fraction(centre(key)) for key in keys for _ in range(50)]
    path.write_text("t_ms,x,y\n" + "".join(f"{10 * n},{x},{y}\n" for n, (x, y) in enumerate(points)))
    return str(path)


def read(tmp_path, text):
    (tmp_path / "gaze.csv").write_bytes(text.encode())
    return list(read_recording(tmp_path / "gaze.csv", (200, 100)))


@pytest.mark.parametrize(
    "screen",
    [Rect(0, 0, 3840, 1920), Rect(0, 0, 2560, 1280), Rect(0, 0, 1920, 960), Rect(-1920, -300, 1280, 640)],
    ids=["100%", "150%", "200%", "negative origin"],
)
def test_the_same_keys_are_hit_on_every_screen(open_gaze, tmp_path, screen):
    gaze = open_gaze(screen, source="replay", replay_file=write_looks(tmp_path / "a.csv", "zoq?"))
    assert play(gaze, 4) == list("zoq?")
    assert "has ended" in gaze.status.message


def test_a_recording_can_loop(open_gaze, tmp_path):
    gaze = open_gaze(source="replay", replay_file=write_looks(tmp_path / "a.csv", "hi"), replay_loop=True)
    assert play(gaze, 3) == list("hihihi")


def test_a_path_copied_from_explorer_keeps_its_quotes_and_still_plays(open_gaze, tmp_path):
    gaze = open_gaze(source="replay", replay_file=f'"{write_looks(tmp_path / "a b.csv", "hi")}"')
    assert play(gaze, 2) == list("hi")


def test_a_missing_file_is_named(open_gaze, tmp_path):
    gaze = open_gaze(source="replay", replay_file=str(tmp_path / "gone.csv"))
    play(gaze, 1)
    assert gaze.status.state is SourceState.DISCONNECTED
    assert "gone.csv cannot be read" in gaze.status.message


def test_what_was_recorded_replays_but_for_private_text(tmp_path):
    eyes = PointerEyes(tmp_path, record=True)
    for key, private in zip("hxi", [False, True, False], strict=True):
        eyes.gaze.private = private
        eyes.look(key, 0.8)
    eyes.gaze.close()
    (recording,) = tmp_path.rglob("*.csv")
    again = PointerEyes(source="replay", replay_file=str(recording))
    again.shut(3)
    assert (eyes.typed, again.typed) == (list("hxi"), list("hi"))


def test_nothing_is_recorded_unasked(tmp_path):
    PointerEyes(tmp_path).type("hi")
    assert not list(tmp_path.iterdir())


def test_typing_goes_on_when_recording_fails(tmp_path):
    (tmp_path / "gaze").write_text("a file in the folder's place")
    eyes = PointerEyes(tmp_path, record=True)
    eyes.type("hi")
    assert eyes.typed == ["h", "i"]
    assert "no longer being recorded" in eyes.gaze.status.message


@pytest.mark.parametrize(
    "text",
    [
        "t_ms,x,y\n0,0.5,0.25\n10,,\n",
        "\ufeffMy gaze\r\n\r\nT_MS; X ;Y\r\n500;0,5;0,25\r\n;;\r\n510;NaN;NaN\r\n",
        "y_px\tx_px\tt_ms\n25\t100\t0\n\t\t10",
        "t_ms,left_x,left_y,left_valid,right_x,right_y,right_valid\n0,.5,.25,1,0,0,0\n10,0,0,FALSE,,,0\n",
        "t_ms,left_x_px,left_y_px,right_x_px,right_y_px\n0,90,20,110,30\n10,,,,\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [(0, (0.5, 0.25)), (0.01, None)]


def test_time_runs_on_where_it_restarts(tmp_path):
    assert [sample.t for sample in read(tmp_path, "t_ms,x,y\n0,,\n500,,\n0,,\n500,,")] == [0, 0.5, 0.5, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "columns t_ms, x and y"),
        ("t_ms,x,y\n0,left,1", "line 2: x is 'left'"),
        ("t_ms,x,y\n,0,0", "line 2: t_ms has no time"),
        ("t_ms,x,y\n0,640,360", "x_px"),
        ("t_ms,x,y\n0,0,5,0,25", "more cells than columns"),
        ("t_ms;x;y\n1,250;0;0", "two ways"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, text, words):
    with pytest.raises(SourceError, match=words):
        read(tmp_path, text)
