import sys

from parlour_desktop.system import advice_on_missing_libraries


def main() -> int:
    if advice := advice_on_missing_libraries():
        print(advice, file=sys.stderr)
        return 1
    from parlour_desktop.app import run

    return run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
