"""From all that an examination found to the verdict: the marks, the notes, and what was not checked."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import MEMORY_CAUSES, Advice, Cause, Fault, Group
from parlour_core.checking.judging.examination import ProgramExamination
from parlour_core.checking.judging.findings import MOST_FINDINGS
from parlour_core.checking.judging.inspection import describe_memory_checks
from parlour_core.checking.judging.scoring import LEAST_REACH, GroupShare, share_earned_in_group
from parlour_core.checking.judging.trials import MOST_TIME_OUTS
from parlour_core.checking.plan import Plan
from parlour_core.checking.requirements.requirement import RequirementResult, Status, requirements_share_earned
from parlour_core.checking.verdict import Finding, Flag, Verdict
from parlour_core.text import counted, listed

_BUILT_ELSEWHERE = (
    "Parlour has its own compiler. If this source builds with the course's, "
    "the program that is built there can be checked instead."
)
_MAY_CRASH = "With a fault of memory, the program may crash or print something else when the course builds it."


def verdict_of(name: str, found: ProgramExamination[Case], *, is_final: bool) -> Verdict[Case]:
    shares, flags = _shares_by_group(found), _flags_for_marker(found)
    memory = describe_memory_checks(found.subject, found.plan.exercise, found.memory_checks, found.inspection.runs)
    tried = zip(found.cases, found.records, strict=False)
    return Verdict(
        name,
        found.plan,
        found.findings.in_order(),
        {group: share.earned for group, share in shares.items()},
        passed=sum(not record.faults and case not in found.inspection.faulty for case, record in tried),
        tried=len(found.records),
        notes=[note for note in (*_verdict_notes(found, flags), memory.note if is_final else "") if note],
        remarks=_makefile_faults(found),
        reasons={group: share.reason for group, share in shares.items() if share.earned < 1},
        requirements=found.requirements,
        advice=_advice_on_faultless_lines(found),
        not_checked=[*memory.not_checked, *_what_was_not_checked(found)],
        flags=flags,
        replay=found.review.replay,
        is_final=is_final,
    )


def verdict_without_a_run(name: str, plan: Plan[Case], finding: Finding[Case]) -> Verdict[Case]:
    """The verdict on a submission that cannot be run, which scores nothing."""
    groups = [group for group in Group if group is not Group.REQUIREMENTS or plan.exercise.requirements]
    is_unbuilt = finding.fault.cause is Cause.NOT_BUILT
    return Verdict(
        name,
        plan,
        [finding],
        dict.fromkeys(groups, Fraction()),
        notes=[_BUILT_ELSEWHERE] if is_unbuilt and finding.messages else [],
        not_checked=[listed([group for group in groups if group is not Group.BUILDS]) + ", since there is no program"],
        flags=[Flag.DOES_NOT_COMPILE if is_unbuilt else Flag.NO_SOURCE],
    )


def _shares_by_group(found: ProgramExamination[Any]) -> dict[Group, GroupShare]:
    """The share that each group of marks earns. A group that could not be checked is left out."""
    shares = {}
    if _makefile_faults(found):
        shares[Group.BUILDS] = GroupShare(Fraction(1, 2), "it compiles, but the Makefile's half is lost")
    elif found.subject.build:
        shares[Group.BUILDS] = GroupShare(Fraction(1), "")
    shares |= {group: _share_earned_by_cases(group, found) for group in (Group.RESULTS, Group.LAYOUT)}
    if found.memory_checks or found.inspection.runs:
        shares[Group.MEMORY] = _share_of_memory_marks(found)
    if found.requirements:
        shares[Group.REQUIREMENTS] = _share_of_requirement_marks(found.requirements)
    return shares


def _share_earned_by_cases(group: Group, found: ProgramExamination[Any]) -> GroupShare:
    return share_earned_in_group(group, found.cases, found.records, found.plan)


def _share_of_memory_marks(found: ProgramExamination[Any]) -> GroupShare:
    """The share of the memory marks: the worst of what the runs, valgrind and the compiler each show."""
    shares, inspection, build = [_share_earned_by_cases(Group.MEMORY, found)], found.inspection, found.subject.build
    if inspection.judged:
        reason = f"{inspection.clean} of the {inspection.judged} that valgrind watched ran clean"
        shares.append(GroupShare(Fraction(inspection.clean, inspection.judged), reason))
    if build and build.undefined:
        shares.append(GroupShare(1 - LEAST_REACH, "undefined behaviour takes a fifth, even where no run shows it"))
    return min(shares, key=lambda share: share.earned)


def _share_of_requirement_marks(results: Sequence[RequirementResult]) -> GroupShare:
    unmet = sum(result.status is Status.NOT_MET for result in results)
    return GroupShare(
        requirements_share_earned(results), f"{unmet} of {len(results)} {'is' if unmet == 1 else 'are'} not met"
    )


def _makefile_faults(found: ProgramExamination[Any]) -> list[Fault]:
    if found.makefile and found.makefile.builds is False:
        return [Fault(Cause.MAKEFILE, found.makefile.note, frozenset({Group.BUILDS}))]
    return []


def _verdict_notes(found: ProgramExamination[Any], flags: Sequence[Flag]) -> Iterator[str]:
    build = found.subject.build
    yield found.other_rules_note
    if build:
        yield from build.notes
    yield from found.review.doubts
    yield from found.review.notes
    if left := len(found.cases) - len(found.records):
        cases = found.plan.exercise.case_count_text(left)
        yield f"The check stopped after {MOST_TIME_OUTS} time-outs, with {cases} left, which earn no marks."
    elif found.trials.uses_short_time_limit:
        time_outs = counted(found.trials.full_time_outs, "time-out")
        yield f"After {time_outs}, each run that was left had a hundredth of the time."
    if found.findings.is_full:
        yield f"Only the first {MOST_FINDINGS} faults are shown."
    if build and any(each.fault.cause in MEMORY_CAUSES - {Cause.LEAK} for each in found.findings.in_order()):
        yield _MAY_CRASH
    if build and build.uses_long and Flag.USES_LONG in flags:
        widths = "which has 32 bits here, as on Windows, and 64 on Linux"
        yield f"{build.uses_long.short} uses long, {widths}. If that is the cause, write long long."
    if found.makefile:
        yield found.makefile.note


def _advice_on_faultless_lines(found: ProgramExamination[Any]) -> list[Advice]:
    """The compiler's advice on lines that have no fault. A warning on the line of a fault would say the same again."""
    told, build = found.findings.faulty_lines(), found.subject.build
    return [each for each in build.advice if each.place.short not in told] if build else []


def _what_was_not_checked(found: ProgramExamination[Any]) -> Iterator[str]:
    exercise = found.plan.exercise
    if found.memory_checks and len(found.ended_by_itself) < len(found.records):
        yield "leaks in the runs that did not reach their end"
    if found.subject.build and (unwatched := len(found.records) - found.memory_checks):
        yield f"memory in {exercise.case_count_text(unwatched)}, where the run was too long to watch"
    if found.makefile and found.makefile.builds is None:
        yield "whether the Makefile builds the program"
    if not found.subject.build:
        yield "the build and the requirements, which need the source" if exercise.requirements else "the build"
    yield from found.review.not_checked
    yield from exercise.not_checked


def _flags_for_marker(found: ProgramExamination[Any]) -> list[Flag]:
    faults, build = [finding.fault for finding in found.findings.in_order()], found.subject.build
    fails = any(Group.RESULTS in fault.groups or fault.cause is Cause.CRASH for fault in faults)
    raised = {
        Flag.USES_LONG: fails and build is not None and build.uses_long is not None,
        Flag.MAIN_REQUIREMENT: _lacks_the_main_requirement(found.requirements),
        Flag.CANNOT_BE_TOLD: any(each.status is Status.CANNOT_BE_TOLD for each in found.requirements),
        Flag.UNREADABLE: any(fault.cause is Cause.UNREADABLE for fault in faults),
        Flag.DOUBTFUL_RESULTS: bool(found.review.doubts),
    }
    return [flag for flag, is_raised in raised.items() if is_raised]


def _lacks_the_main_requirement(results: Sequence[RequirementResult]) -> bool:
    """Whether the weightiest requirement is not met.

    One that counts as much as all the others is the point of the exercise, and a marker may want to take more.
    """
    whole = sum(result.weight for result in results)
    return any(each.status is Status.NOT_MET and each.weight > 1 and 2 * each.weight >= whole for each in results)
