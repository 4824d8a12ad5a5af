from itertools import permutations

import pytest

from aac_app.profile.formats.manifests import MOST_ROWS, read_manifest
from aac_app.profile.schema import ProfileError
from tests.support.importing import read, rows, wav, write


@pytest.mark.parametrize(
    "content",
    [
        'path,text\nclips/a.wav,"Sí, José."\nb.wav,No\n'.encode(),
        'sep=;\r\nText;Path;\r\n"Sí, José.";clips\\a.wav;\r\n;;\r\nNo; b.wav ;\r\n'.encode("cp1252"),
        "Mum's recordings\n\nFILE\t Sentence \nclips/a.wav\tSí,  José.\nb.wav\tNo".encode("utf-16"),
        '"path";"text"\n"clips/a.wav";"Sí, José."\n"b.wav";"No"\n\n'.encode("utf-8-sig"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    (file := tmp_path / "list.csv").write_bytes(content)
    found = [(row.path, row.text) for row in read_manifest(file)]
    assert found == [(tmp_path / "clips/a.wav", "Sí, José."), (tmp_path / "b.wav", "No")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no column called path"),
        ("path,speaker\na.wav,Ann", "no column called text"),
        ("path,text,text\na.wav,Yes,No", "two columns called text"),
        ("path,text\n", "lists no recordings"),
        ("path,text\na.wav,Yes\nb.wav", "Row 3 has no text"),
        ("path,text\na.wav,Yes, please", "Row 2 has more cells"),
        ('path,text\na.wav,"Yes', "Row 2 has a quotation mark"),
        pytest.param("path,text\n" + "a.wav,Yes\n" * (MOST_ROWS + 1), "more than 20,000 rows", id="long"),
    ],
)
def test_a_wrong_list_is_refused_with_its_name_and_the_cause(tmp_path, content, message):
    (file := tmp_path / "list.csv").write_text(content)
    with pytest.raises(ProfileError, match=f"list.csv: .*{message}"):
        read_manifest(file)


@pytest.mark.parametrize(("listed", "named"), list(permutations(["Mar\u00eda.wav", "Mari\u0301a.wav"])))
def test_a_file_is_found_however_its_accents_are_written(tmp_path, listed, named):
    (tmp_path / named).write_text("sound")
    (file := tmp_path / "list.csv").write_text(f"path,text\n{listed},Yes", encoding="utf-8")
    assert read_manifest(file)[0].path.read_text() == "sound"


def test_a_familys_list_of_recordings_may_have_gaps_and_loose_names(tmp_path):
    for pitch, name in enumerate(["a.wav", "b.wav", "Sleep well.wav"], 3):
        write(tmp_path / "bank", name, wav(100 * pitch))
    listed = "File name,Phrase\nA,Hello pet\nC:\\Dad\\b.wav,Hi there\nSleep well.wav,\ngone.wav,Where is it\n,Not yet"
    shown = read(write(tmp_path / "bank", "list.csv", listed).parent)
    assert [row[:2] for row in rows(shown)] == [
        *(("recording", text) for text in ("Hello pet", "Hi there", "Sleep well")),
        *(("phrase", text) for text in ("Where is it", "Not yet")),
    ]
    assert shown.remarks == ["list.csv: Not found beside it, so only the text comes in: gone.wav."]
    chat = write(tmp_path / "bank", "chat.csv", "Sender,Message,Audio\nAna,My secret,a.wav\nTom,Hello there,")
    assert [item.lines for item in read(chat, me=["Tom"]).items] == [["Hello there"]]
