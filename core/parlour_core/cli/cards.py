"""parlour-cli cards and deal."""

from functools import partial
from pathlib import Path

from parlour_core.cards.deals import (
    DEFAULT_CARDS,
    DEFAULT_SEED,
    HAND_FILES,
    deal_from_seed,
    save_hands_and_expected_output,
)
from parlour_core.cards.game import CardGame, CardRules, Deal
from parlour_core.cards.handfile import read_hand
from parlour_core.cards.report import game_report
from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.cli.overwriting import add_replace_option, refuse_replacing_game_files, refuse_unsafe_results_path
from parlour_core.files import read_file


def add_commands(commands: Commands) -> None:
    cards = add_command(commands, "cards", _run_cards, "play the card matching game")
    cards.add_argument("alice", type=Path, metavar="ALICE", help="Alice's hand file")
    cards.add_argument("bob", type=Path, metavar="BOB", help="Bob's hand file")

    deal = add_command(commands, "deal", _run_deal, "write alice.txt, bob.txt and expected.txt", output=False)
    deal.add_argument("folder", type=Path, metavar="FOLDER")
    deal.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="default: %(default)s")
    deal.add_argument(
        "--cards", type=int, default=DEFAULT_CARDS, metavar="N", help="cards a hand; default: %(default)s"
    )
    add_replace_option(deal)

    for parser in (cards, deal):
        parser.add_argument(
            "--rules", choices=[*map(str, CardRules)], default=CardRules.LIST, help="default: %(default)s"
        )


def _run_cards(options: Options) -> None:
    refuse_bad_output_option(options, options.alice, options.bob)
    rules = CardRules(options.rules)
    deal = Deal(*(read_file(path, partial(read_hand, rules=rules)) for path in (options.alice, options.bob)))
    print_or_save(game_report(CardGame(deal, rules)), options.output)


def _run_deal(options: Options) -> None:
    refuse_replacing_game_files([options.folder / name for name in HAND_FILES], replace=options.replace)
    refuse_unsafe_results_path(options.folder / "expected.txt")
    rules = CardRules(options.rules)
    save_hands_and_expected_output(options.folder, deal_from_seed(options.seed, options.cards, rules), rules)
