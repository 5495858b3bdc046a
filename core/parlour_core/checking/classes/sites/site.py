"""What Parlour needs to know of a course site."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

Rows = Sequence[Sequence[str]]
"""A gradebook's cells, the header first. Every row is as long as the header, or longer."""


class DownloadEntry(NamedTuple):
    """A file or folder of a download, and what the site says of it."""

    path: Path
    key: str
    """Tells this student from all others, and is the same in every download of the assignment."""
    student: str
    own_name: str | None
    """What the student called it: "" for a folder that the site made, and None for the site's receipt."""
    id: str = ""
    other_ids: tuple[str, ...] = ()
    when: str = ""
    """When it was handed in, as 2026-10-05 10:00:00, if the site says."""
    is_late: bool = False
    team: str = ""
    """The same for partners who handed it in together."""


class Site:
    name: str
    own_files: Collection[str] = ()
    """The names of the files that it adds to a download, and that Parlour reads."""
    id_titles: Collection[str] = ()
    """The gradebook columns that hold the IDs of its downloads, in small letters."""
    tells_lateness: bool = False
    shares_numbers: bool = False
    """Whether a download's number can be someone else's in a gradebook, so that the names must agree too."""
    needs_names: bool = False
    """Whether its gradebook lacks the IDs of its downloads, so that students are found by their whole names."""

    def entries(self, paths: Sequence[Path], known: Collection[str]) -> list[DownloadEntry]:
        """Those of a download's files and folders that this site named. `known` are the keys already in the class."""
        raise NotImplementedError

    def id_in_cell(self, cell: str) -> str:
        """The ID in a cell of one of its ID columns."""
        return cell

    def id_columns(self, rows: Rows) -> list[int]:
        return [at for at, title in enumerate(rows[0]) if title.strip().lower() in self.id_titles]

    def points_possible(self, rows: Rows, column: int) -> str | None:
        """What a column is out of, as written, in this site's gradebook. Raises InputError for a wrong column."""
        return None
