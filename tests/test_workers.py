"""However a run with worker processes ends, it ends at once and leaves nothing behind."""

import errno
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from tfidf import TfidfError
from tfidf.process_pool import process_map
from tfidf.settings import BuildOptions
from tfidf.workers import worker_map

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PARENT = """
import sys, test_workers
from tfidf.process_pool import process_map
try:
    with process_map(2) as run:
        for _ in run(getattr(test_workers, sys.argv[1]), range(1000)):
            pass
except KeyboardInterrupt:
    sys.exit(130)
"""


def sleep(n):
    print("working", flush=True)
    time.sleep(600)


def reply_at_length(n):
    print("working", flush=True)
    return bytes(5_000_000)


def die_while_replying(n):
    """Send the start of a long reply, as a worker does that is killed at that moment."""
    send = Connection._send

    def half(self, data):
        if len(data) > 4096:  # a shorter write to a pipe is never cut
            send(self, data[:4096])
        if len(data) > 4:
            os._exit(1)
        send(self, data)

    Connection._send = half
    if sys.platform == "win32":  # its pipes are of another class, and take a message at a time
        multiprocessing.connection.PipeConnection._send_bytes = lambda *_: os._exit(1)
    return bytes(5_000_000)


@pytest.fixture
def temp(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return tmp_path / "temp"


def test_results_come_in_order_and_errors_come_through(temp):
    with process_map(2) as run:
        assert list(run(int, ["3", "1", "2"])) == [3, 1, 2]
        with pytest.raises(ValueError, match="灯"):
            list(run(int, ["1", "灯"]))
    assert not multiprocessing.active_children() and not os.listdir(temp)


def test_every_worker_is_started_before_any_work():
    with process_map(3):
        assert len(multiprocessing.active_children()) == 3


@pytest.mark.parametrize("death", [os._exit, die_while_replying])
def test_a_killed_worker_is_an_error(death, temp):
    with pytest.raises(TfidfError, match="killed"), process_map(2) as run:
        list(run(death, [1, 1]))
    assert not multiprocessing.active_children() and not os.listdir(temp)


def own_process(n):
    return n, os.getpid()


def fill_the_disk_at_two(n):
    if n >= 2 and multiprocessing.parent_process():
        raise OSError(errno.ENOSPC, "as when the worker writes its result")
    return own_process(n)


def test_when_the_disk_fills_the_rest_is_done_in_this_process(temp):
    with process_map(1) as run:
        numbers, processes = zip(*run(fill_the_disk_at_two, range(4)), strict=True)
        assert numbers == (0, 1, 2, 3)
        assert [process == os.getpid() for process in processes] == [False, False, True, True]
        assert list(run(own_process, [7])) == [(7, os.getpid())]
    assert not multiprocessing.active_children() and not os.listdir(temp)


def test_with_no_temporary_folder_all_is_done_in_this_process(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with worker_map(BuildOptions(processes=True), is_large_job=True) as run:
        assert list(run(own_process, [1, 2])) == [(1, os.getpid()), (2, os.getpid())]


def at_work(task):
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT, task.__name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    assert parent.stdout.readline()
    return parent


@posix
def test_workers_end_with_a_killed_parent(temp):
    parent = at_work(sleep)
    parent.kill()
    parent.communicate(timeout=60)  # returns once no process holds the pipes
    assert not os.listdir(temp)


@posix
@pytest.mark.parametrize("task", [sleep, reply_at_length])
def test_ctrl_c_stops_them_all_quietly(task, temp):
    parent = at_work(task)
    os.killpg(parent.pid, signal.SIGINT)
    _, errors = parent.communicate(timeout=60)
    assert (parent.returncode, errors, os.listdir(temp)) == (130, b"", [])


@posix
def test_a_closed_terminal_leaves_no_file(temp):
    parent = at_work(reply_at_length)
    os.killpg(parent.pid, signal.SIGHUP)
    parent.communicate(timeout=60)
    assert not os.listdir(temp)


def test_a_result_is_deleted_once_it_is_read(temp):
    with process_map(2) as run:
        assert list(run(int, ["1", "2"])) == [1, 2]
        assert not list(temp.glob("*/*"))
