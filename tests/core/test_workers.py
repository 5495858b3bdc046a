import os
import subprocess
import sys

import pytest

from parlour_core.workers import Worker, WorkerEnded


def test_a_call_is_made_in_another_process_and_what_it_prints_is_no_answer():
    with Worker() as worker:
        assert worker.call(print, "stray", "words") is None
        assert (worker.call(divmod, 7, 2), worker.call(os.getpid) != os.getpid()) == ((3, 1), True)


def test_an_error_is_raised_here_and_the_worker_goes_on():
    with Worker() as worker:
        with pytest.raises(ZeroDivisionError):
            worker.call(divmod, 7, 0)
        assert worker.call(abs, -2) == 2


def test_a_worker_that_dies_says_so_at_every_call():
    with Worker() as worker:
        for _ in range(2):
            with pytest.raises(WorkerEnded):
                worker.call(os._exit, 3)


def test_a_file_in_the_current_folder_stands_in_for_no_module(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with Worker() as worker:
        assert worker.call(abs, -2) == 2


def test_a_worker_ends_when_its_caller_has_gone():
    command = [sys.executable, "-m", "parlour_core.workers"]
    assert subprocess.run(command, stdin=subprocess.DEVNULL, timeout=60).returncode == 0
