"""parlour-cli cards, deal, check and mark."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from parlour_core.cards.checker import DEFAULT_DEALS, Checker, mark_class, verdict_report
from parlour_core.cards.deals import DEFAULT_CARDS, DEFAULT_SEED, deal_from, save_deal
from parlour_core.cards.game import CardGame, CardRules, Deal
from parlour_core.cards.handfile import read_hand
from parlour_core.cards.program import DEFAULT_TIMEOUT, Program
from parlour_core.cards.report import game_report
from parlour_core.cli.console import Commands, Options, add_command, check_output, deliver, progress_bar
from parlour_core.files import read_file


def add_commands(commands: Commands) -> None:
    cards = add_command(commands, "cards", _cards, "play the card matching game")
    cards.add_argument("alice", type=Path, metavar="ALICE", help="Alice's hand file")
    cards.add_argument("bob", type=Path, metavar="BOB", help="Bob's hand file")

    deal = add_command(commands, "deal", _deal, "write alice.txt, bob.txt and expected.txt", output=False)
    deal.add_argument("folder", type=Path, metavar="FOLDER")
    deal.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="default: %(default)s")
    deal.add_argument(
        "--cards", type=int, default=DEFAULT_CARDS, metavar="N", help="cards a hand; default: %(default)s"
    )

    check = add_command(commands, "check", _check, "find the smallest deal that a program gets wrong", output=False)
    _add_checking(check)
    check.add_argument("--save", type=Path, metavar="FOLDER", help="write the failing deal and both outputs here")
    check.add_argument("program", nargs="+", metavar="PROGRAM", help="after --, the program and its own arguments")

    mark = add_command(commands, "mark", _mark, "check a whole class's programs")
    _add_checking(mark)
    mark.add_argument("programs", type=Path, nargs="+", metavar="PROGRAM")

    for parser in (cards, deal, check, mark):
        parser.add_argument(
            "--rules", choices=[*map(str, CardRules)], default=CardRules.LIST, help="default: %(default)s"
        )


def _add_checking(parser: ArgumentParser) -> None:
    parser.add_argument("--deals", type=int, default=DEFAULT_DEALS, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="SECONDS", help="default: %(default)s"
    )


def _cards(options: Options) -> None:
    check_output(options, options.alice, options.bob)
    rules = CardRules(options.rules)
    deal = Deal(*(read_file(path, partial(read_hand, rules=rules)) for path in (options.alice, options.bob)))
    deliver(game_report(CardGame(deal, rules)), options.output)


def _deal(options: Options) -> None:
    rules = CardRules(options.rules)
    save_deal(options.folder, deal_from(options.seed, options.cards, rules), rules)


def _check(options: Options) -> int:
    with progress_bar("deals") as progress:
        program = Program(options.program, options.timeout)
        verdict = Checker(program, CardRules(options.rules), options.deals, progress).check()
    if (failure := verdict.failure) and options.save:
        save_deal(options.save, failure.deal, failure.rules, failure.run.output)
    deliver(verdict_report(verdict))
    return 1 if failure else 0


def _mark(options: Options) -> None:
    check_output(options, *options.programs)
    with progress_bar("deals") as progress:
        report = mark_class(options.programs, CardRules(options.rules), options.deals, options.timeout, progress)
    deliver(report, options.output)
