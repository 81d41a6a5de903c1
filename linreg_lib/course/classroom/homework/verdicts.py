"""Judge one typed answer against its key, and name the mistake."""

import math

from linreg_lib.course.checks.result import Status
from linreg_lib.course.checks.typed import Answer
from linreg_lib.course.classroom.homework.rounding import (
    FEWEST_FIGURES,
    TOLERANCE,
    carried,
    half_unit,
    is_rounding_of,
    rounded,
)
from linreg_lib.course.classroom.homework.versions import Key
from linreg_lib.course.classroom.marks import UNEXPLAINED

WRONG = "wrong"
UNREADABLE = "could not be read"
DOUBTFUL = (
    "This is close, but a wrong method gives nearly the same number. Round only at the "
    "end, and give four significant figures."
)

_NEAR = 0.02


def judged(answer: Answer, key: Key, tolerance: float = TOLERANCE) -> tuple[str, str]:
    """Return the status, and what to tell the student."""
    if answer.fault:
        return UNREADABLE, answer.fault
    if answer.value is None:
        return Status.NOT_ATTEMPTED.value, ""
    given = key.letters[answer.value] if isinstance(answer.value, str) else answer.value
    if is_right(given, key, tolerance):
        return Status.PASSED.value, ""
    if isinstance(given, float) and key.question.kind == "number":
        return WRONG, _fault_in_number(given, answer.figures, key, tolerance)
    slips = (message for message, value in key.slips if value == given)
    return WRONG, next(slips, key.question.replies.get(str(given), UNEXPLAINED))


def is_right(given: float | str, key: Key, tolerance: float = TOLERANCE) -> bool:
    """Allow for honest rounding, but not for a slip that lands as near."""
    if key.question.agrees(given, key.right):
        return True
    if isinstance(given, str) or key.question.kind != "number":
        return False
    if not _is_within_rounding(given, key, tolerance):
        return False
    slips = [value for _, value in key.slips]
    if any(_shows(given, slip) for slip in slips):
        return _follows_the_working(given, key)
    error = abs(given - key.right)
    return bool(key.working) or not any(abs(given - slip) < error for slip in slips)


def _shows(given: float, value: float) -> bool:
    """Tell whether ``given`` is ``value``, to three figures or more."""
    to_three = is_rounding_of(given, value, FEWEST_FIGURES)
    return to_three or abs(given - value) <= half_unit(value, 4)


def _is_within_rounding(given: float, key: Key, tolerance: float) -> bool:
    allowed = tolerance * abs(key.right) + key.question.margin + key.drift
    if given == rounded(given, FEWEST_FIGURES):
        allowed += half_unit(given)
    return abs(given - key.right) <= allowed


def _follows_the_working(given: float, key: Key) -> bool:
    """Tell whether these are the very digits that carrying few figures leads to."""
    if key.working is None:
        return False
    results = {kept: carried(key.working, kept) for kept in (3, 4)}
    return any(
        is_rounding_of(given, result, shown)
        for kept, result in results.items()
        for shown in range(kept, 17)
    )


def _fault_in_number(given: float, figures: int, key: Key, tolerance: float) -> str:
    agrees, right = key.question.agrees, key.right
    if _is_within_rounding(given, key, tolerance):
        # Rounding could have led here too, so it takes four figures to name a slip.
        for message, value in key.slips:
            if figures > FEWEST_FIGURES and _shows(given, value):
                return message
        return DOUBTFUL
    for message, value in key.slips:
        if agrees(given, value):
            return message
    if agrees(-given, right):
        return "The size is right, but the sign is wrong."
    if _shows(given, right * 100) or _shows(given, right / 100):
        return "This is out by a factor of 100. Is it a percentage, or a fraction?"
    if figures < FEWEST_FIGURES and is_rounding_of(given, right, figures):
        return "This is rounded too far. Give four significant figures."
    if math.isclose(given, right, rel_tol=_NEAR):
        return "This is close, but not close enough. Did you round along the way?"
    return UNEXPLAINED
