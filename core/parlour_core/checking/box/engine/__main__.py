"""An engine's process. It answers the messages on its standard input, and ends when that closes."""

import os
import pickle
import signal
import sys
import threading
import traceback
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue

import wasmtime

from parlour_core.checking.box.engine.examining import examine
from parlour_core.checking.box.engine.machine import THREAD_STACK, Machine, new_engine
from parlour_core.checking.box.engine.messages import Examine, Translate

_PROGRAMS_KEPT = 12


def _answer_messages_forever(messages: "SimpleQueue[Translate | Examine]") -> None:
    engine = new_engine()

    @lru_cache(_PROGRAMS_KEPT)
    def machine(machine_code: str) -> Machine:
        return Machine(engine, Path(machine_code))

    _send_answer("ready")
    while True:
        message = messages.get()
        if isinstance(message, Translate):
            _send_answer(_translate_to_machine_code(engine, message))
        else:
            _send_answer(examine(machine(message.machine_code), message))


def _translate_to_machine_code(engine: wasmtime.Engine, message: Translate) -> str:
    try:
        module = wasmtime.Module(engine, Path(message.program).read_bytes())
    except wasmtime.WasmtimeError as error:
        return str(error).strip().splitlines()[-1].strip()
    Path(message.machine_code).write_bytes(module.serialize())
    return ""


def _send_answer(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _exit_on_thread_exception(fault: threading.ExceptHookArgs) -> None:
    traceback.print_exception(fault.exc_value)
    os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches Parlour too, which ends this process
    messages: SimpleQueue[Translate | Examine] = SimpleQueue()
    threading.excepthook = _exit_on_thread_exception
    threading.stack_size(THREAD_STACK)
    threading.Thread(target=_answer_messages_forever, args=[messages], daemon=True).start()
    # This thread only reads, so that even in the middle of a run the process ends as soon as Parlour does.
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
