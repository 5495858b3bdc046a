"""With nobody to ask, a command replaces only a file of the kind that it is writing."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from parlour_core.errors import InputError, SaveError
from parlour_core.files import FILE_LIMIT, decode, refuse_overwriting_input, refuse_windows_reserved_name, saving

_WORKBOOK = ".xlsx"
_ZIP = b"PK"
_SAMPLE = 4096


def add_replace_option(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help="replace hands or a match that are already there")


def refuse_unsafe_results_path(path: Path, suffix: str = "", inputs: Iterable[Path | None] = ()) -> None:
    """Refuse to write results over an input, or over a file that holds something else.

    Call before any work, for each file of results. `suffix` is their form, if the path need not name it.
    """
    refuse_overwriting_input(path, filter(None, inputs))
    if _is_nonempty_file(path):
        if suffix and path.suffix.lower() != suffix:
            raise _not_replaced_error(path, f"Its name does not end in {suffix}")
        if held := _describe_other_contents(path):
            raise _not_replaced_error(path, f"It holds {held}")


def refuse_replacing_game_files(paths: Iterable[Path], *, replace: bool) -> None:
    """Refuse to write over a file that is there, unless that is asked for.

    Call before any work, for hands or a match. What is there may be someone's own, so it takes --replace.
    """
    for path in filter(_is_nonempty_file, paths):
        from parlour_core.kinds import HAND, MATCH

        if (held := _describe_other_contents(path)) not in ("", HAND.noun, MATCH.noun):
            raise _not_replaced_error(path, f"It holds {held}")
        if not replace:
            raise SaveError("The file is already there; choose another folder, or give --replace", file=path)


def _is_nonempty_file(path: Path) -> bool:
    refuse_windows_reserved_name(path)
    with saving(path):
        return path.is_file() and path.stat().st_size > 0


def _describe_other_contents(path: Path) -> str:
    """What a file holds, if that is anything but results in the form that its suffix names."""
    from parlour_core.kinds import KINDS

    with saving(path), path.open("rb") as file:
        data = file.read(FILE_LIMIT + 1)
    if len(data) <= FILE_LIMIT and (kind := next((kind for kind in KINDS if kind.recognises(data)), None)):
        return kind.noun
    if path.suffix.lower() == _WORKBOOK and data.startswith(_ZIP):
        return ""
    try:
        decode(data if len(data) <= FILE_LIMIT else data[:_SAMPLE].rpartition(b"\n")[0])
    except InputError:
        return "something other than text"
    return ""


def _not_replaced_error(path: Path, reason: str) -> SaveError:
    return SaveError(f"The file was not replaced. {reason}; choose another name, or remove it first", file=path)
