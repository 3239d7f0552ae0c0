import csv
import html
import json
import pickle
import re
import shlex
from pathlib import Path

import pytest
from conftest import ROOT
from scenes import errors

import overlap2d as ov

CASES = ROOT / "tests/data/verdicts"
with open(CASES / "expected.tsv", newline="") as table:
    ROWS = [
        row for row in csv.DictReader(table, delimiter="\t") if "--together" not in row["arguments"]
    ]


def as_keywords(arguments):
    name, *words = shlex.split(arguments)
    keywords = {"only": None if name == "check" else name}
    for word, following in zip(words, [*words[1:], "--"]):
        if word.startswith("--"):
            keywords[word[2:].replace("-", "_")] = following.startswith("--") or following
    return keywords


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_the_case_files_get_the_commands_reports(row, command):
    path = CASES / row["file"]
    if row["exit"] == "2":
        with pytest.raises(ov.ReadError):
            ov.check(path, **as_keywords(row["arguments"]))
        return
    report = ov.check(path, **as_keywords(row["arguments"]))
    assert report.status == ("passed", "failed")[int(row["exit"])]
    assert [report.data] == command.files(*shlex.split(row["arguments"]), path)


def test_a_report_has_the_planted_faults(room):
    report = ov.check(room)
    assert (report.path, report.status, report.summary.errors) == (room, "failed", 3)
    (fight,) = (finding for finding in errors(report) if finding.kind == "zfight")
    assert (fight.cause, fight.area) == ("decal", pytest.approx(0.96))
    parts = [(part.mesh, part.material, [*part.faces], [*part.sides]) for part in fight.parts]
    assert parts == [("Wall", "Plaster", [0], [0]), ("Poster", "Paper", [0], [1])]
    assert fight.region.min(axis=(0, 1))[:2] == pytest.approx([0.6, 1.2])
    assert fight.region.max(axis=(0, 1))[:2] == pytest.approx([1.4, 2.4])
    assert str(report).startswith("room.obj: FAILED, 3 errors")
    assert ov.check(room, only="uv").summary.zfight_faces is None


def test_saved_reports_are_the_commands(room, command):
    command("check", room, "--html", "a.html", "--svg", "a.svg", "--overlay", "a.glb")
    report = ov.check(room)
    for suffix in ("html", "svg", "glb"):
        report.save(f"b.{suffix}")
        assert Path(f"b.{suffix}").read_bytes() == Path(f"a.{suffix}").read_bytes()
    assert report.render("json") == command("check", room, "--json").stdout
    assert b"<failure" in report.render("junit")
    assert len(json.loads(report.render("sarif"))["runs"][0]["results"]) >= 3


def test_a_report_replaces_no_model_and_leaves_no_scraps(room):
    before, report = room.read_bytes(), ov.check(room)
    with pytest.raises(ov.InputError, match="would overwrite the model"):
        report.save(room, "json")
    with pytest.raises(ov.InputError, match="would overwrite the model"):
        ov.check(room, write_baseline=room)
    with pytest.raises(FileNotFoundError, match=r"absent/a\.html"):
        report.save("absent/a.html")
    with pytest.raises(ov.InputError, match="format must be one of"):
        report.save("a.pdf")
    assert room.read_bytes() == before
    assert list(Path().iterdir()) == [room]


def test_a_notebook_gets_the_text_and_the_page_with_names_as_text(room):
    room.write_text(room.read_text().replace("o Poster", 'o <img src="x">'))
    report = ov.check(room)
    shown = report._repr_html_()
    assert re.findall(r"<(\w+)", shown) == ["pre", "iframe"]
    assert html.unescape(re.search('srcdoc="([^"]*)"', shown)[1]) == report.render("html").decode()
    copy = pickle.loads(pickle.dumps(report))
    assert (copy.data, str(copy)) == (report.data, str(report))
    assert re.findall(r"<(\w+)", copy._repr_html_()) == ["pre"]


def test_settings_and_baselines_are_shared_with_the_command(room, command):
    Path("overlap2d.json").write_text('{"version": 1, "options": {"exclude": "Poster"}}')
    assert ov.check(room, only="zfight").status == "passed"
    assert ov.check(room, only="zfight", config=False).status == "failed"
    assert ov.check(room, config=False, write_baseline="ours.jsonl").status == "passed"
    command("check", room, "--no-config", "--write-baseline", "theirs.jsonl")
    assert Path("ours.jsonl").read_bytes() == Path("theirs.jsonl").read_bytes()
    report = ov.check(room.resolve(), config=False, baseline="theirs.jsonl")
    assert report.status == "passed"
    assert all(finding.accepted for finding in report.findings)


def test_a_pattern_that_matches_nothing_is_told_of(room):
    with pytest.warns(UserWarning, match="'Psoter' matches no name") as caught:
        ov.check(room, exclude=["Psoter", "Crate"])
    assert [warning.filename for warning in caught] == [__file__]


def test_what_cannot_be_checked_raises_an_error(room):
    Path("bad.obj").write_text("v 0 0 0\nf 1 2 \x1b[2J\n")
    Path("none.obj").write_text("v 0 0 0\n")
    with pytest.raises(ov.ReadError, match=r"^bad\.obj: line 2") as caught:
        ov.check("bad.obj")
    assert "\x1b" not in str(caught.value)
    with pytest.raises(ov.NothingToCheckError, match=r"none\.obj"):
        ov.check("none.obj")
    with pytest.raises(ov.ReadError, match=r"absent\.glb: cannot open"):
        ov.check("absent.glb")
    with pytest.raises(ov.ReadError, match=r"absent\.jsonl: cannot open the baseline"):
        ov.check(room, baseline="absent.jsonl")
    with pytest.raises(ov.InputError, match="profile"):
        ov.check(room, profile="best")
    with pytest.raises(TypeError, match="no option 'gapp'"):
        ov.check(room, gapp=1)


def test_fix_writes_the_commands_bytes(room, command):
    assert ov.fix(room, dry_run=True).status == "passed"
    assert list(Path().iterdir()) == [room]
    repair = ov.fix(room, "ours.obj")
    command("fix", room, "-o", "theirs.obj")
    assert Path("ours.obj").read_bytes() == Path("theirs.obj").read_bytes() != room.read_bytes()
    assert (repair.before.status, repair.status, repair.left) == ("failed", "passed", {})
    assert repair.outputs == (Path("ours.obj"),)
    # The poster was 0.02 mm off, and ends two gaps of 0.1 mm off.
    assert repair.largest_move == pytest.approx(0.00018)
    assert [(edit.kind, edit.reason) for edit in repair.edits] == [("move-vertices", "decal")]
    assert "mended 1 of 1" in str(repair)
    assert ov.fix(room, "short.obj", max_move=5e-5).left == {0: "too-far"}


def test_a_failed_fix_takes_its_new_files_away(room):
    Path("maps").mkdir()
    Path("maps/a.mtl").write_text("newmtl Paper\n")
    room.write_text("mtllib maps/a.mtl\n" + room.read_text())
    Path("out/room.obj").mkdir(parents=True)
    with pytest.raises((OSError, ov.ReadError)):
        ov.fix(room, "out/room.obj")
    assert list(Path("out").iterdir()) == [Path("out/room.obj")]
    assert ov.fix(room, "out/b.obj").outputs == (Path("out/maps/a.mtl"), Path("out/b.obj"))
    assert Path("out/maps/a.mtl").read_text() == "newmtl Paper\n"
