"""What a column of a sheet can hold, and the titles that people give it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from parlour_core.errors import InputError
from parlour_core.text import quoted, tidy


class Role(StrEnum):
    """What a sheet's column holds.

    Each value is the title that Parlour itself gives such a column. League files store these values.
    """

    UNUSED = "Unused"
    WEEK = "Week"
    DATE = "Date"
    SEASON = "Season"
    TEAM = "Team"
    TEAM_NUMBER = "Team number"
    DIVISION = "Division"
    OPPONENT = "Opponent"
    MATCH = "Match"
    LANES = "Lanes"
    PLACE = "Place"
    WEEK_DATE = "Week date"
    AFTER_WEEK = "After week"
    AHEAD = "Bowled ahead"
    BOWLER = "Bowler"
    FIRST_NAME = "First name"
    LAST_NAME = "Last name"
    BOWLER_ID = "Bowler id"
    SEX = "Sex"
    ASSOCIATION = "Association number"
    ENTERING = "Entering average"
    CARRIED_PINS = "Carried pins"
    CARRIED_GAMES = "Carried games"
    PINS_SO_FAR = "Pins so far"
    GAMES_SO_FAR = "Games so far"
    PAID = "Paid"
    AVERAGE = "Average"
    HANDICAP = "Handicap"
    SERIES = "Series"
    HANDICAP_SERIES = "Handicap series"
    POINTS = "Points"
    TEAM_POINTS = "Team points"
    LOST = "Points lost"
    ABSENT = "Absent"
    VACANT = "Vacant"
    REMARKS = "Absence remarks"
    GAME = "Game"
    SCORE = "Score"
    OWN_SCORES = "This bowler's scores"
    TIE_BREAK = "Tie-break"
    GAME_1 = "Game 1"
    GAME_2 = "Game 2"
    GAME_3 = "Game 3"
    GAME_4 = "Game 4"
    GAME_5 = "Game 5"
    GAME_6 = "Game 6"
    GAME_7 = "Game 7"
    GAME_8 = "Game 8"
    GAME_9 = "Game 9"
    GAME_10 = "Game 10"
    GAME_11 = "Game 11"
    GAME_12 = "Game 12"


GAMES = tuple(role for role in Role if re.fullmatch(r"Game \d+", role))
SCORES = frozenset((*GAMES, Role.SCORE, Role.OWN_SCORES))
NAMES = frozenset((Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME))
TEAMS = frozenset((Role.TEAM, Role.TEAM_NUMBER))

# Titles as `title_key` leaves them. Where two columns claim one role, the earlier title here has it.
_USUAL = {
    Role.UNUSED: "ignore none",
    Role.WEEK: "wk weekno wkno weeknum round night",
    Role.DATE: "datebowled bowled bowldate matchdate gamedate leaguedate",
    Role.TEAM: "teamname",
    Role.TEAM_NUMBER: "teamno teamnum teamid tmno",
    Role.DIVISION: "div",
    Role.OPPONENT: "opp opponents opponentname opponentteam opposingteam oppteam opposition versus vs against "
    "opponentno oppno",
    Role.MATCH: "matchno matchnum matchid matchup pairing fixture",
    Role.LANES: "lane lanepair pair laneno lanesno",
    Role.PLACE: "position pos lineup lineupposition order slot",
    Role.AHEAD: "ahead prebowl prebowled",
    Role.BOWLER: "bowlername bowlersname player playername fullname name bowlers players member",
    Role.FIRST_NAME: "first forename givenname",
    Role.LAST_NAME: "last surname familyname",
    Role.BOWLER_ID: "playerid memberid",
    Role.SEX: "gender mf mw",
    Role.ASSOCIATION: "associationno usbc usbcno usbcid cardno sanctionno",
    Role.ENTERING: "enteringavg entavg entryavg bookavg book entering startingavg startavg initialavg "
    "lastyravg lastyearavg lastyearsavg lastseasonavg",
    Role.CARRIED_PINS: "pinscarried carriedinpins carryoverpins previouspins priorpins",
    Role.CARRIED_GAMES: "gamescarried carriedingames carryovergames previousgames priorgames",
    Role.PINS_SO_FAR: "totalpins totpins seasonpins pinstodate totalpinfall scratchpins pins pinfall",
    Role.GAMES_SO_FAR: "totalgames totgames seasongames gamestodate gamesbowled gamesplayed gms games",
    Role.PAID: "amountpaid payment duespaid feespaid",
    Role.AVERAGE: "avgbefore oldavg prevavg previousavg incomingavg avg",
    Role.HANDICAP: "hdcp hcp hcap hdc hdp hndcp hdcap hc hcppergame hdcppergame handicappergame",
    Role.SERIES: "scratchseries ss scratchtotal seriesscratch totalscratch scrseries seriestotal ser scratch total tot",
    Role.HANDICAP_SERIES: "hs hdcpseries hcpseries handicaptotal hdcptotal hcptotal totalwithhandicap "
    "serieswithhandicap totalwhdcp serieswhdcp whdcp whcp withhdcp withhcp withhandicap totalwithhdcp pinshdcp",
    Role.POINTS: "pts bowlerpoints individualpoints",
    Role.TEAM_POINTS: "teampts matchpoints pointswon ptswon won wins totalpoints totalpts",
    Role.LOST: "ptslost lost losses",
    Role.ABSENT: "blind isabsent isblind abs absentee",
    Role.VACANT: "vacancy isvacant",
    Role.GAME: "gameno gamenum gm",
    Role.SCORE: "gamescore scratchscore scores",
    Role.TIE_BREAK: "tiebreaker rolloff",
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "one": 1, "two": 2, "three": 3, "four": 4}
_NUMBERED = re.compile(
    r"(?:scratch)?(?:game|gm|g|score)(?:no)?(\d{1,3})(?:score|scratch)?|(\d)(?:st|nd|rd|th)(?:game)?"
)
_WEEK = re.compile(r"(?<![^\W_])(?:week|wk|w)[\s._#:-]*(?:no\.?\s*)?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
# What a title says besides: the markup of a web page, or the formula in `HCP (90% of 220)`.
_ASIDE = re.compile(r"<[^<>]*>|[\d.]+ ?%(?: ?(?:of|/)? ?\d+)?")


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """A title without its case, spacing and punctuation, and with its commonest words cut short."""
    words = tidy(title[:200]).casefold().replace("#", "no").replace("+/-", "change")
    words = re.sub(r"\bave\b|average", "avg", words).replace("number", "no")
    return re.sub(r"[\W_]", "", words)


_TITLES = {
    key: (role, rank)
    for role in Role
    for rank, key in enumerate([title_key(role), *_USUAL.get(role, "").split()])
} | {
    key: (GAMES[number - 1], 1) for word, number in _ORDINALS.items() for key in (f"{word}game", f"game{word}")
}  # fmt: skip


def game_number(title: str) -> int | None:
    found = _NUMBERED.fullmatch(title_key(title))
    return int(found[1] or found[2]) if found else None


@lru_cache(maxsize=4096)
def role_and_rank_of_title(title: str) -> tuple[Role, int]:
    """The role that a title claims, and how weakly: `Bowler` has 0, and so beats `Name`."""
    if (number := game_number(title)) and number <= len(GAMES):
        return GAMES[number - 1], 0
    return _TITLES.get(title_key(_ASIDE.sub(" ", title[:200])), (Role.UNUSED, 0))


def role_of(title: str) -> Role:
    return role_and_rank_of_title(title)[0]


def read_role(text: str) -> Role:
    if (role := role_of(text)) is Role.UNUSED and title_key(text) not in _TITLES:
        roles = ", ".join(each for each in Role if each not in GAMES[2:])
        raise InputError(f"There is no role called {quoted(text)}; the roles are {roles} and so on")
    return role


@lru_cache(maxsize=4096)
def split_week(text: str) -> tuple[int | None, str]:
    """The week that a title or a name mentions, if just one, and the rest of it: 1 and G2 for `Wk 1 G2`."""
    found = list(_WEEK.finditer(text[:200]))
    if len(found) != 1:
        return None, text
    return int(found[0][1]), tidy(text[: found[0].start()] + " " + text[found[0].end() :]).strip(" _-–:.,/()")


def resemblance(lines: Sequence[str]) -> float:
    """1 if some line is the header of a score sheet, and else 0."""
    titles = (re.split("[,;\t|]", line) for line in lines)
    return float(any(len({role_of(split_week(cell)[1]) for cell in cells} - {Role.UNUSED}) >= 3 for cells in titles))
