"""parlour-cli problems."""

from parlour_core.bowling import problems as bowling
from parlour_core.cards import problems as cards
from parlour_core.cards.game import CardRules
from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.generator import Library
from parlour_core.mapmakers import problems as mapmakers
from parlour_core.problems import DEFAULT_PROBLEMS, DEFAULT_SEED, Topic, problem_sheet


def add_commands(commands: Commands) -> None:
    summary = "set problems to work by hand, with their answers"
    games = commands.add_parser("problems", help=summary, description=f"{summary.capitalize()}.").add_subparsers(
        required=True, metavar="GAME"
    )
    of_bowling = add_command(games, "bowling", _run_bowling_problems, "score these frames")
    of_cards = add_command(games, "cards", _run_card_problems, "predict the picks")
    of_mapmakers = add_command(games, "mapmakers", _run_mapmaker_problems, "make the map from these draws")
    for parser in (of_bowling, of_cards, of_mapmakers):
        parser.add_argument("--count", type=int, default=DEFAULT_PROBLEMS, metavar="N", help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="default: %(default)s")
    of_cards.add_argument(
        "--rules", choices=[*map(str, CardRules)], default=CardRules.LIST, help="default: %(default)s"
    )
    of_mapmakers.add_argument(
        "--generator", choices=[*map(str, Library)], default=Library.LINUX, help="default: %(default)s"
    )


def _run_bowling_problems(options: Options) -> None:
    _print_or_save_problem_sheet(bowling.topic(), options)


def _run_card_problems(options: Options) -> None:
    _print_or_save_problem_sheet(cards.topic(CardRules(options.rules)), options)


def _run_mapmaker_problems(options: Options) -> None:
    _print_or_save_problem_sheet(mapmakers.topic(Library(options.generator)), options)


def _print_or_save_problem_sheet(topic: Topic, options: Options) -> None:
    refuse_bad_output_option(options)
    print_or_save(problem_sheet(topic, options.count, options.seed), options.output)
