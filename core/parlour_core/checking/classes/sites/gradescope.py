"""Gradescope.

An export holds a folder submission_NUMBER for each submission. submission_metadata.yml lists each one's :submitters:,
with their :name:, :sid: and :email:. The marks go into the gradebook of whichever site the course is run on.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from parlour_core.checking.classes.sites.site import DownloadEntry, Site
from parlour_core.errors import InputError
from parlour_core.files import MIB, decode, read_bytes

_METADATA = "submission_metadata.yml"
_METADATA_LIMIT = 256 * MIB
_FOLDER = re.compile(r"submission_\d+")
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


class Gradescope(Site):
    name = "Gradescope"
    own_files = (_METADATA,)
    id_titles = (
        *("sid", "sis user id", "student id", "orgdefinedid", "org defined id", "id number"),
        *("email", "email address", "sis login id", "username"),
    )

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        metadata = next((path for path in paths if path.name == _METADATA), None)
        if metadata is None:
            return []
        folders = [path for path in paths if _FOLDER.fullmatch(path.name)]
        submissions = _read_metadata(metadata)
        try:
            return [
                entry for path in folders for entry in _entry_for_each_partner(path, submissions.get(path.name) or {})
            ]
        except (AttributeError, TypeError) as error:
            raise _damaged_metadata_error() from error


def _read_metadata(path: Path) -> Any:
    import yaml

    try:
        # The base loader leaves every value as text, so that an ID keeps its leading zeros.
        return yaml.load(decode(read_bytes(path, _METADATA_LIMIT)), yaml.CBaseLoader)
    except (yaml.YAMLError, InputError, RecursionError) as error:
        raise _damaged_metadata_error() from error


def _damaged_metadata_error() -> InputError:
    return InputError(f"Gradescope's {_METADATA} is damaged, so whose work is whose cannot be told; export it again")


def _entry_for_each_partner(folder: Path, submission: Any) -> list[DownloadEntry]:
    """An entry for each partner."""
    when = found[0] if (found := _TIME.match(submission.get(":created_at", ""))) else ""
    entries = []
    for person in submission.get(":submitters") or [{}]:
        name, sid, email = (person.get(field, "").strip() for field in (":name", ":sid", ":email"))
        key, other_ids = email or sid or f"{folder.name} {name}", (email,) if sid and email else ()
        entries.append(
            DownloadEntry(folder, key, name or folder.name, "", sid or email, other_ids, when, team=folder.name)
        )
    return entries
