import multiprocessing
import os
import shutil
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import distributed
import pytest

import overlap2d as ov


@pytest.fixture
def library(room):
    for name in ("a/room.obj", "b/room.obj", "b/café.obj", "b/.hidden/room.obj"):
        Path("art", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(room, Path("art", name))
    Path("art/bad.obj").write_text("f 1 2 3\n")
    Path("art/none.obj").write_text("v 0 0 0\n")
    Path("art/source.blend").write_text("BLENDER")
    Path("art/b/loop").symlink_to("..")
    return "art"


def by_path(reports):
    return sorted((report.data for report in reports), key=lambda data: data["path"])


def test_a_folder_gets_the_commands_reports(library, command):
    assert by_path(ov.check_many(library)) == command.files("check", library)
    Path("empty").mkdir()
    assert [each.status for each in ov.check_many(["empty", "art/none.obj"])] == ["unreadable"] * 2


def test_processes_share_one_baseline(library, command):
    def both_write(*paths):
        command("check", *paths, "--write-baseline", "theirs.jsonl")
        list(ov.check_many(paths, executor=pool, write_baseline="ours.jsonl"))
        assert Path("ours.jsonl").read_bytes() == Path("theirs.jsonl").read_bytes()

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        both_write(library, "art/a/room.obj")
        changed = Path("art/b/room.obj")
        changed.write_text(changed.read_text().replace("o Poster", "o Flyer"))
        reports = list(ov.check_many(library, executor=pool, baseline="ours.jsonl"))
        assert [report.path for report in reports if report.status == "failed"] == [changed]
        both_write("art/b")


def test_reports_come_as_they_end(room):
    os.mkfifo("slow.obj")
    with ThreadPoolExecutor(2) as pool:
        reports = ov.check_many(["slow.obj", room], executor=pool)
        first = next(reports)
        Path("slow.obj").write_bytes(room.read_bytes())
        assert [each.path.name for each in (first, *reports)] == ["room.obj", "slow.obj"]


def test_a_broken_pool_leaves_no_file_unreported(room):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(os._exit, 1)
        reports = list(ov.check_many([room] * 3, executor=pool))
    assert [report.status for report in reports] == ["unreadable"] * 3
    assert all("BrokenProcessPool" in report.error for report in reports)


def reader_of(pipe, workers):
    """The process that has the pipe open."""
    while True:
        for pid in workers:
            if any(
                os.path.realpath(each) == str(pipe) for each in Path(f"/proc/{pid}/fd").iterdir()
            ):
                return pid
        time.sleep(0.01)


def test_a_cluster_that_loses_a_worker_reports_every_file_once(room):
    # A pipe holds one worker in the middle of a file, until it has been killed.
    held, spare = Path("held.obj").resolve(), Path("spare")
    os.mkfifo(held)
    paths = [held, *(Path(shutil.copy(room, f"{number}.obj")) for number in range(30))]
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **settings) as cluster,
        cluster.get_client() as client,
    ):
        workers = client.run(os.getpid).values()
        executor = client.get_executor()
        stream = ov.check_many(paths, executor=executor, write_baseline="known.jsonl")
        reports = [next(stream)]
        with open(held, "wb"):
            victim = reader_of(held, workers)
            shutil.copy(room, spare)
            spare.replace(held)
            os.kill(victim, signal.SIGKILL)
        reports += stream
        assert victim not in client.run(os.getpid).values()
        assert sorted(report.path for report in reports) == sorted(paths)
        assert {report.summary.errors for report in reports} == {3}
        again = ov.check_many(paths, executor=executor, baseline="known.jsonl")
        assert [report.status for report in again] == ["passed"] * len(paths)
