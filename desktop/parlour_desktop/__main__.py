import gc
import sys

from parlour_desktop.shell.system import advice_on_display, advice_on_libraries


def tune_interpreter() -> None:
    # A collection is a pause in the window, so the young are searched a few at a time, and the old hardly ever.
    gc.set_threshold(10_000, 1, 2_000)
    # Qt gives up Python's lock at nearly every call, and a busy worker must hand it back soon.
    sys.setswitchinterval(0.0002)


def main() -> int:
    tune_interpreter()
    gc.disable()  # until the window is up: what the start makes is no garbage
    try:
        from parlour_desktop.shell.app import run
    except ImportError:
        if not (advice := advice_on_libraries()):
            raise
    else:
        if not (advice := advice_on_display()):
            return run(sys.argv)
    print(advice, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
