"""Output pasted from a program that runs elsewhere, compared with the deal on the table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from parlour_core.cards.exercise import CardsExercise
from parlour_core.cards.game import CardGame, CardRules, Deal
from parlour_core.checking.exercise import Printed
from parlour_core.checking.reports import sanitised_line
from parlour_core.report import Heading, Lines, Report
from parlour_desktop.programs.view import ReportView
from parlour_desktop.ui.dialogs import Dialog
from parlour_desktop.ui.widgets import row, text_box


def run_compare_output_dialog(parent: QWidget, deal: Deal, rules: CardRules, go_to: Callable[[int], None]) -> None:
    output, findings = text_box("Your program's output", fixed_pitch=True), ReportView("Findings")
    output.setPlaceholderText("Paste what your program printed for the deal on the table.")
    exercise = CardsExercise(rules)

    def compare() -> None:
        # Terminals do not copy the last line's end.
        printed = Printed(output.toPlainText().removesuffix("\n") + "\n")
        faults, report = exercise.judge(deal, printed).faults, Report("")
        for fault in faults:
            report.add(Heading(sanitised_line(str(fault))))
        if faults:
            comparison = exercise.compare(deal, printed)
            report.add(Heading(comparison.heading), Lines(list(map(sanitised_line, comparison.lines))))
            go_to(faults[0].turn or len(CardGame(deal, rules).turn_ends) - 1)
        else:
            report.add(Heading("The output is right."))
        findings.show_report(report)

    dialog = Dialog(parent, "Compare output", (row((output, 2), (findings, 3)), 1))
    dialog.add_button("Compare", compare, primary=True)
    dialog.add_button("Close", dialog.reject)
    dialog.run(860, 480)
