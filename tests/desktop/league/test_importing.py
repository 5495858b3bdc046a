"""The preview of a score sheet."""

from support import EXAMPLES
from support.leaguetab import shown


def test_a_sheet_opens_through_its_preview(user, window):
    user.open(EXAMPLES / "league.csv", then=["Open"])
    assert "4 teams, 7 bowlers and 4 matches in weeks 1 to 2." in user.read[-1]
    assert {"Split Happens", "2584"} <= set(shown(window.tab.standings.table)[0])
