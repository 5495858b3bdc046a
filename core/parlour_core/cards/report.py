"""The printed game, which markers compare byte for byte."""

from parlour_core.cards.game import NAMES, CardGame, CardRules, Deal
from parlour_core.formats.text import to_text
from parlour_core.report import Heading, Lines, Report, Section


def game_report(game: CardGame) -> Report:
    report = Report("The card matching game")
    for name, hand in zip(NAMES, game.hands, strict=True):
        cards = Lines(list(map(str, hand)) or ["No cards"], short=True)
        report.preface.append(Section([Heading(f"{name} starts with:"), cards]))
    report.preface.append(Section([Heading(f"The game, under the {game.rules} rules:")]))
    report.add(Lines([f"{NAMES[pick.asker]} picked matching card {pick.card}" for pick in game.picks]))
    for player, name in enumerate(NAMES):
        report.add(Heading(f"{name}'s cards:"), Lines(list(map(str, game.final_hand(player))), short=True))
    return report


def expected_output(deal: Deal, rules: CardRules) -> str:
    return to_text(game_report(CardGame(deal, rules)))
