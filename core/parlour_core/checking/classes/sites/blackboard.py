"""Blackboard Learn.

A download holds ASSIGNMENT_USER_attempt_TIME_FILE for each file, and a receipt ASSIGNMENT_USER_attempt_TIME.txt that
begins "Name: Ann Lee (ann_lee)". The Grade Center finds a student by user name, and titles a column
"PA1 [Total Pts: 20 Score] |12345".
"""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.classes.sites.site import DownloadEntry, Rows, Site
from parlour_core.errors import InputError
from parlour_core.files import MIB, read_file

_NAME = re.compile(
    r"(?P<key>.+?_.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:_(?P<file>.+)|\.txt|(?P<bare>))"
)
_RECEIPT = re.compile(r"[^:：\n]+[:：]\s*(?P<name>.*?)\s*\((?P<user>[^()\n]+)\)\s*$", re.M)
_POINTS = re.compile(r"\[Total Pts: (?P<calculated>up to )?(?P<points>[\d.,]+) ?(?P<shown_as>[^\]]*)\]")


class _User(NamedTuple):
    name: str
    user_name: str


class Blackboard(Site):
    name = "Blackboard"
    id_titles = ("username",)

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        named = [(path, found) for path in paths if (found := _NAME.fullmatch(path.name))]
        users = {}
        for path, found in named:
            if found["file"] is None and (user := _user_in_receipt(path, found["key"])):
                users[found["key"]] = user
        assignment = _assignment_prefix({*known, *(found["key"] for _, found in named)}, users)
        entries = []
        for path, found in named:
            key, when = found["key"], f"{found['day']} {found['time'].replace('-', ':')}"
            guess = key.removeprefix(assignment) if key.startswith(assignment) else key.partition("_")[2]
            name, user_name = users.get(key, _User(guess, guess))
            # With no receipt at all, some of what was taken for the assignment's name may be the user's.
            longer = [key[at + 1 :] for at in range(len(key) - len(guess) - 1) if key[at] == "_" and not users]
            entries.append(
                DownloadEntry(path, key, name, found["file"] or found["bare"], user_name, tuple(longer), when)
            )
        return entries

    def points_possible(self, rows: Rows, column: int) -> str | None:
        found = _POINTS.search(rows[0][column])
        if not found or found["shown_as"] == "Text":
            return None
        if found["calculated"]:
            raise InputError("Blackboard works this column out by itself; choose the assignment's column")
        if found["shown_as"] not in ("", "Score") and (found["shown_as"], found["points"]) != ("Percentage", "100"):
            raise InputError(
                f"Blackboard shows this column as {found['shown_as']}; set it to Score, and download it again"
            )
        return found["points"]


def _user_in_receipt(receipt: Path, key: str) -> _User | None:
    with suppress(InputError):
        found = read_file(receipt, _RECEIPT.match, MIB)
        if found and key.endswith(f"_{found['user']}"):
            return _User(found["name"] or found["user"], found["user"])
    return None


def _assignment_prefix(keys: Collection[str], users: dict[str, _User]) -> str:
    """The text before each user name. Both may hold underscores, so without a receipt it is what all share."""
    for key, user in users.items():
        return key.removesuffix(user.user_name)
    shared = os.path.commonprefix(list(keys))  # noqa: RUF071 - these are no paths
    end = shared.rfind("_") if len(keys) > 1 else shared.find("_")
    return shared[: end + 1]
