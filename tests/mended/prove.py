#!/usr/bin/python3
"""Mends each glTF and OBJ that fails `zfight --strict`, and has other programs judge the results.

docs/fix.md gives the method. It needs Blender, NumPy, OSMesa and `npm ci`."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import numpy as np
from renderer import Model
from views import choose_cameras, compare, picture_of, save_png

HERE = Path(__file__).parent
LEAST_PASSING = 0.95
MAX_MOVE_GAPS = 50
TIE_GAPS = 0.98


@dataclass
class Case:
    model: Path
    folder: Path
    fix: dict = field(default_factory=dict)  # of the JSON report
    refusal: str = ""
    passes: bool = False
    faults: list[str] = field(default_factory=list)
    pixels: np.ndarray = field(default_factory=lambda: np.zeros(5, int))

    @property
    def mended(self) -> Path:
        return self.folder / self.model.name


def run(command: str, *arguments: object) -> list[dict]:
    words = [command, *map(str, arguments), "--strict", "--json"]
    return json.loads(subprocess.run(words, capture_output=True, check=False).stdout)["files"]


def mend(command: str, case: Case) -> None:
    case.folder.mkdir()
    [report] = run(command, "fix", case.model, "-o", case.mended)
    if "fix" not in report:
        case.refusal = report["error"]
        return
    case.fix = report["fix"]
    case.passes = run(command, "zfight", case.mended)[0]["status"] == "passed"
    if case.passes != (report["status"] == "passed"):
        case.faults.append("fix and zfight disagree")
    again = case.mended.with_stem("again")
    run(command, "fix", case.mended, "-o", again)
    if again.read_bytes() != case.mended.read_bytes():
        case.faults.append("a second run changes it")


def validate(cases: list[Case]) -> None:
    cases = [case for case in cases if case.model.suffix.lower() != ".obj"]
    paths = [path for case in cases for path in (case.model, case.mended)]
    errors = json.loads(subprocess.check_output(["node", HERE / "validate.js", *paths]))
    for case in cases:
        old, new = errors[str(case.model)], errors[str(case.mended)]
        case.faults += [
            f"the validator finds {code}" for code in new if new[code] > old.get(code, 0)
        ]


def import_in_blender(cases: list[Case], log: TextIO) -> None:
    words = [
        "blender",
        "--background",
        "--factory-startup",
        "--python",
        HERE / "blender_import.py",
        "--",
    ]
    for case in cases:
        words += [case.model, case.folder / "before.npz", case.mended, case.folder / "after.npz"]
    subprocess.run(words, stdout=log, stderr=log, check=True)


def render(case: Case) -> None:
    saved = [case.folder / "before.npz", case.folder / "after.npz"]
    if not all(path.exists() for path in saved):
        case.faults.append("Blender does not import it")
        return
    before, after = map(Model, saved)
    if before.stock != after.stock:
        case.faults.append(f"Blender differs on {sorted(set(before.stock) ^ set(after.stock))}")
    move, rows = case.fix["largest_move"], []
    gap = TIE_GAPS * case.fix["max_move"] / MAX_MOVE_GAPS
    for camera in choose_cameras(before, case.fix["findings"], move):
        old, new = before.render(camera, gap), after.render(camera, gap)
        found = compare(old, new, 2 * move + 1e-4 * camera.distance)
        drawn = old.depths < camera.far * (1 - 1e-6)
        # Where surfaces cross at a shallow angle, parting them must give one side to the other.
        swapped = found.changed & (found.changed.any() and before.render(camera, move).ties)
        masks = drawn, found.flicker_before, found.flicker_after, swapped, found.changed & ~swapped
        case.pixels += [mask.sum() for mask in masks]
        rows.append(picture_of(old, new, found))
    save_png(case.folder / "views.png", np.vstack(rows))
    _, _, flickering, _, changed = case.pixels
    if flickering and case.passes:
        case.faults.append(f"{flickering} pixels still flicker")
    if changed:
        case.faults.append(f"{changed} pixels changed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the overlap2d to prove")
    parser.add_argument("out", type=Path, help="a new folder, for the mended models and pictures")
    parser.add_argument("paths", nargs="+", help="models, or folders of them")
    options = parser.parse_args()
    options.out.mkdir()
    failing = [
        Path(one["path"])
        for one in run(options.command, "zfight", *options.paths)
        if one["status"] == "failed"
    ]
    cases = [
        Case(path.resolve(), options.out.resolve() / f"{number}-{path.stem}")
        for number, path in enumerate(failing)
        if path.suffix.lower() in (".gltf", ".glb", ".obj")
    ]
    for case in cases:
        mend(options.command, case)
    written = [case for case in cases if case.fix]
    validate(written)
    with (options.out / "blender.log").open("w") as log:
        import_in_blender(written, log)
    for case in cases:
        outcome = f"refused: {case.refusal}"
        if case.fix:
            render(case)
            outcome = "{mended} mended, {left} left, largest move {largest_move:.2g} m".format(
                **case.fix
            )
            outcome += "; flicker {1} to {2} pixels, {3} swapped".format(*case.pixels)
        print(f"{case.folder.name}: {outcome}", *case.faults, sep="\n  FAULT: ", flush=True)
    passing, faulty = sum(case.passes for case in cases), sum(bool(case.faults) for case in cases)
    refused = len(cases) - len(written)
    print(f"{passing} of {len(cases)} pass afterwards; {refused} refused; {faulty} with faults")
    print(
        "findings:",
        *(f"{sum(case.fix[key] for case in written)} {key}" for key in ("mended", "left")),
    )
    print(
        "pixels: {} drawn, {} flickered, {} still do, {} swapped, {} changed".format(
            *sum(case.pixels for case in cases)
        )
    )
    return int(not cases or faulty > 0 or passing < LEAST_PASSING * len(cases))


if __name__ == "__main__":
    sys.exit(main())
