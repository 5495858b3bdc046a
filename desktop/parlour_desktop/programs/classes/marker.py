"""Checking a class's work while the marker reads on. Each result goes into the document as it comes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.model import NO_CLASS, Project, ProjectResult, Setup, Student
from parlour_core.checking.classes.results import check_projects, result_from_verdict, unchecked_projects
from parlour_core.checking.classes.setups import restored_settings, setup_with_copied_files, with_exercise_wording
from parlour_core.checking.faults import Group
from parlour_core.checking.plan import Plan
from parlour_core.checking.teachers.planning import open_plan
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import Progress
from parlour_core.exercises import EXERCISES
from parlour_desktop.programs.classes.document import ClassDocument
from parlour_desktop.programs.working import Tell, WorkBar
from parlour_desktop.ui.jobs import wait_or_cancel

_MARKING = "the marking"

_Settings = Callable[[], AbstractContextManager[CheckSettings]]
_Weights = Mapping[Group, int]


class Marker:
    def __init__(self, document: ClassDocument) -> None:
        self.bar = WorkBar()
        self._document = document
        self._description = _MARKING
        self._verdicts: dict[Project, Verdict[Any]] = {}
        """Those of this sitting, which alone hold the failing cases."""
        self._setup: Setup | None = None
        """What they were checked by."""

    def mark_new_class(self, name: str, students: Sequence[Student], settings: CheckSettings) -> None:
        """Start marking a new class. The class takes the document's place once its settings have proved good."""
        setup = setup_with_copied_files(settings)
        marked = edits.with_students_and_attempts(
            edits.with_new_setup_for_marking_again(NO_CLASS, setup, NO_CLASS.weights), students
        )

        def begin(setup: Setup, weights: _Weights) -> None:
            if not self._document.value.students:  # or else a class was opened, or restored, meanwhile
                self._document.load(
                    edits.with_new_setup_for_marking_again(marked, setup, weights), name=name, saved=False
                )

        self.bar.stop()
        self._document.load(NO_CLASS, name=name)
        self._start_checking_projects(lambda: nullcontext(settings), setup, unchecked_projects(marked), begin)

    def mark_again(self, setup: Setup, weights: _Weights) -> None:
        def begin(setup: Setup, weights: _Weights) -> None:
            self._document.edit(_MARKING, edits.with_new_setup_for_marking_again(self._document.value, setup, weights))

        self.bar.stop()
        projects = unchecked_projects(edits.with_new_setup_for_marking_again(self._document.value, setup, weights))
        self._start_checking_projects(partial(restored_settings, setup, weights), setup, projects, begin)

    def mark_the_rest(self, *, part_of: str = _MARKING) -> None:
        """Mark the projects that have no result yet.

        The results undo together with the last edit, if `part_of` is its description.
        """
        self.bar.stop()
        marked = self._document.value
        if marked.setup and (projects := unchecked_projects(marked)):
            self._start_checking_projects(
                partial(restored_settings, marked.setup, marked.weights), marked.setup, projects, None
            )
            self._description = part_of

    def verdict_of(self, parent: QWidget, project: Project) -> Verdict[Any]:
        """A project's whole verdict. One that was marked at an earlier sitting is checked again."""
        marked, project = self._document.value, replace(project, result=None)
        setup = marked.setup
        assert setup
        if setup == self._setup and project in self._verdicts:
            return self._verdicts[project]

        def check(progress: Progress) -> Verdict[Any]:
            found: dict[Project, Verdict[Any]] = {}
            with restored_settings(setup, marked.weights) as settings, open_plan(settings, EXERCISES, progress) as plan:
                check_projects([project], plan, progress, found.__setitem__)
            return found[project]

        return wait_or_cancel(parent, "Finding the failing case", check)

    def _start_checking_projects(
        self,
        settings: _Settings,
        setup: Setup,
        projects: Sequence[Project],
        begin: Callable[[Setup, _Weights], None] | None,
    ) -> None:
        """Start checking some projects in the background.

        `begin` puts new settings into the document. Without it, they are the document's own.
        """

        self._description = _MARKING

        def work(progress: Progress, tell: Tell) -> None:
            with settings() as chosen, open_plan(chosen, EXERCISES, progress) as plan:
                check(plan, progress, tell)

        def check(plan: Plan[Any], progress: Progress, tell: Tell) -> None:
            whole = with_exercise_wording(setup, plan) if begin else setup
            if begin:
                tell(partial(begin, whole, plan.weights))
            check_projects(
                projects,
                plan,
                progress,
                lambda each, verdict: tell(
                    partial(self._record_result, whole, each, verdict, result_from_verdict(verdict))
                ),
            )

        self.bar.start(work, lambda news: news(), heading="Marking…", builds=any(each.files for each in projects))

    def _record_result(self, setup: Setup, project: Project, verdict: Verdict[Any], result: ProjectResult) -> None:
        marked = self._document.value
        if marked.setup != setup:  # the settings were undone meanwhile
            return
        if setup != self._setup:
            self._setup, self._verdicts = setup, {}
        self._verdicts[project] = verdict
        self._document.edit(self._description, edits.with_results(marked, {project: result}), merge=True)
