"""What changed from one version of a class to another, in the marker's words."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from parlour_core.checking.classes.model import TOTAL, MarkedClass, Student
from parlour_core.checking.classes.scores import Marksheet, StudentScore, percent, two_decimals
from parlour_core.checking.faults import Group
from parlour_core.text import listed


def changes_between(old: MarkedClass, new: MarkedClass) -> list[str]:
    before, after = _scores_by_student_key(Marksheet(old)), _scores_by_student_key(Marksheet(new))
    lines = [*_describe_marking_changes(old, new)]
    if added := [name for key, (name, _) in after.items() if key not in before]:
        lines.append(f"Added {listed(added)}")
    if removed := [name for key, (name, _) in before.items() if key not in after]:
        lines.append(f"Removed {listed(removed)}")
    only_the_score = []
    for key, (name, score) in after.items():
        if key in before:
            earlier = before[key][1]
            own = [*_describe_student_changes(earlier.student, score.student, score)]
            if earlier.total != score.total and own:
                own.append(f"score {_describe_mark_change(earlier.total, score.total)}")
            elif earlier.total != score.total:
                only_the_score.append(f"{name} ({_describe_mark_change(earlier.total, score.total)})")
            if own:
                lines.append(f"{name}: {'; '.join(own)}")
    return [*lines, f"The score changed for {listed(only_the_score)}"] if only_the_score else lines


def _scores_by_student_key(sheet: Marksheet) -> dict[tuple[str, str], tuple[str, StudentScore]]:
    pairs = zip(sheet.names, sheet.scores, strict=True)
    return {(score.student.site, score.student.key): (name, score) for name, score in pairs}


def _describe_marking_changes(old: MarkedClass, new: MarkedClass) -> Iterator[str]:
    if old.setup != new.setup and new.setup:
        yield f"Marked against {new.setup.standard}, with other settings"
    for group in Group:
        if (was := old.weights.get(group, 0)) != (now := new.weights.get(group, 0)):
            yield f"The weight of {group} went from {was} to {now}"
    old_names, new_names = ({column.name for column in each.columns} for each in (old, new))
    for column in new.columns:
        if column not in old.columns:
            verb = "Changed" if column.name in old_names else "Added"
            yield f"{verb} the column {column.name}: out of {column.out_of}, with a weight of {column.weight}"
    yield from (f"Removed the column {column.name}" for column in old.columns if column.name not in new_names)
    if old.late_penalty != new.late_penalty:
        yield f"Late work loses {new.late_penalty}% instead of {old.late_penalty}%"


def _describe_student_changes(old: Student, new: Student, score: StudentScore) -> Iterator[str]:
    if len(new.attempts) != len(old.attempts):
        yield "new work" if len(new.attempts) > len(old.attempts) else "an attempt less"
    elif new.chosen != old.chosen:
        yield f"attempt {new.chosen + 1} counts"
    if new.attempt.is_late != old.attempt.is_late:
        yield "late" if new.attempt.is_late else "not late"
    if new.shown_id != old.shown_id:
        yield f"ID {new.shown_id or 'removed'}"
    wordings = {each.overruling_key: each.wording for each in (score.result.requirements if score.result else ())}
    for target in old.overrulings | new.overrulings:
        was, now = old.overrulings.get(target), new.overrulings.get(target)
        title = "the score" if target == TOTAL else target if target in set(Group) else wordings.get(target, target)
        if now is None:
            yield f"{title} no longer overruled"
        elif was and was.share == now.share and was != now:
            yield f"a new comment on {title}"
        elif was != now and target in wordings:
            yield f"{title} overruled as {'met' if now.share else 'not met'}"
        elif was != now:
            yield f"{title} overruled to {percent(now.share)}"
    for name in old.own_marks | new.own_marks:
        if old.own_marks.get(name) != new.own_marks.get(name):
            yield f"{name} {_describe_mark_change(old.own_marks.get(name), new.own_marks.get(name))}"
    if new.comment != old.comment:
        yield "a new comment" if new.comment else "comment removed"


def _describe_mark_change(old: Fraction | Decimal | None, new: Fraction | Decimal | None) -> str:
    was, now = ("none" if each is None else two_decimals(Fraction(each)) for each in (old, new))
    return f"{now}" if old is None else f"from {was} to {now}"
