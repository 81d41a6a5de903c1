"""What must hold of every chapter's homework, tried on a class of made-up students."""

import hashlib
import json
import runpy
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from linreg_lib.course.classroom.homework.catalogue import homework_files, load_homework
from linreg_lib.course.classroom.homework.rounding import carried, rounded
from linreg_lib.course.classroom.homework.secret import Secret
from linreg_lib.course.classroom.homework.verdicts import is_right
from linreg_lib.course.classroom.homework.versions import MOST_DRAWS, as_data, version
from tests.homework.by_hand import STUDENTS

CLASS = [f"s{n:03}" for n in range(30)]
WORKED = Path(__file__).with_name("worked")
# What a release gave this class. Never regenerate an entry; add one for a new problem.
HANDED_OUT = json.loads(Path(__file__).with_name("handed_out.json").read_text())

every_chapter = pytest.mark.parametrize("key", homework_files())


@cache
def secret():
    return Secret("only for the tests, and known to all")


@cache
def versions(key):
    homework = load_homework(key)
    return {
        name: [version(secret(), student, homework, name) for student in CLASS]
        for name in homework.problems
    }


def keys(key):
    """Yield each question's id and its key for every student."""
    for name, of_class in versions(key).items():
        for label in of_class[0].keys:
            yield f"{name}.{label}", [each.keys[label] for each in of_class]


@every_chapter
def test_the_homework_has_the_required_mix(key):
    problems = load_homework(key).problems
    assert len(problems) >= 3
    kinds = set()
    for name, problem in problems.items():
        asked = [question.kind for question in problem.questions.values()]
        assert asked.count("number") >= 2, f"{name} needs two numbers"
        kinds.update(asked)
        for label, question in problem.questions.items():
            assert label.islower()
            assert question.method, f"{label} needs a docstring"
            assert question.slips or question.options, f"{label} needs a slip"
            said = [question.prompt, question.method, *dict(question.slips)]
            said += [*question.options.values(), *question.replies.values()]
            assert "$" not in "".join(said), f"{label} is shown without MathJax"
    assert "choice" in kinds


@every_chapter
def test_the_answers_agree_with_a_solution_that_shares_no_code(key):
    if not homework_files()[key].parent.samefile(WORKED.parents[2] / "homework"):
        pytest.skip("Private problems need no second solution")
    worked = runpy.run_path(str(WORKED / f"{key}.py"))
    for name in load_homework(key, [homework_files()[key].parent]).problems:
        for each in versions(key)[name]:
            answers = worked[name](as_data(each.data))
            assert answers.keys() == each.keys.keys()
            for label, it in each.keys.items():
                assert it.question.agrees(answers[label], it.right, slack=0.1), label


@every_chapter
def test_a_released_problem_gives_each_student_the_data_that_it_did(key):
    if not homework_files()[key].parent.samefile(WORKED.parents[2] / "homework"):
        pytest.skip("Private problems were not released")
    for name, digest in HANDED_OUT.get(key, {}).items():
        seals = "".join(each.seal for each in versions(key)[name])
        assert hashlib.sha256(seals.encode()).hexdigest()[:16] == digest, name


@every_chapter
def test_each_slip_misses_the_mark_however_it_is_rounded(key):
    for id_, of_class in keys(key):
        for it in of_class:
            # Honest work can lead to the very same digits, and keeps its mark.
            honest = it.working and carried(it.working, 3)
            for message, value in it.slips:
                assert not is_right(value, it), (id_, message)
                if it.question.kind != "number":
                    continue
                assert np.isfinite(value), (id_, message)
                for figures in (3, 4):
                    typed = rounded(value, figures)
                    is_honest = it.working and typed == rounded(honest, figures)
                    assert is_honest or not is_right(typed, it), (id_, message)


@every_chapter
def test_the_steps_by_hand_lead_to_the_answer_and_may_be_rounded(key):
    for id_, of_class in keys(key):
        for it in of_class[:5] if of_class[0].working else []:
            assert it.working(np.asarray) == pytest.approx(it.right, rel=1e-7), id_
            assert is_right(rounded(carried(it.working, 3), 3), it), id_


@pytest.mark.parametrize("key", STUDENTS)
@pytest.mark.parametrize("figures", [3, 4])
def test_a_student_who_carries_few_figures_keeps_every_mark(key, figures):
    r = partial(rounded, figures=figures)
    for student in STUDENTS[key]:
        for each in versions(key)[student.__name__]:
            for label, value in student(as_data(each.data), r).items():
                assert is_right(r(value), each.keys[label]), label


@every_chapter
def test_a_classmates_answer_is_seldom_right(key):
    for id_, of_class in keys(key):
        question = of_class[0].question
        if question.kind == "choice":
            assert len({it.typed(it.right) for it in of_class}) > 1, id_
        elif question.kind == "whole number":
            commonest = Counter(it.right for it in of_class).most_common(1)[0][1]
            assert commonest <= 0.8 * len(CLASS), id_
        else:
            shared = sum(is_right(a.right, b) for a in of_class for b in of_class)
            assert shared - len(CLASS) < 0.1 * len(CLASS) ** 2, id_


@every_chapter
def test_no_student_will_run_out_of_draws(key):
    # If one draw in eight suits, 200 all fail for about three students in 10¹².
    for name, of_class in versions(key).items():
        assert np.mean([each.draws for each in of_class]) < MOST_DRAWS / 25, name


@every_chapter
def test_the_data_are_small_and_rounded_so_that_every_machine_agrees(key):
    for name, of_class in versions(key).items():
        for each in of_class[:3]:
            assert len(json.dumps(each.data, allow_nan=False)) < 20_000, name
            for label, values in vars(as_data(each.data)).items():
                if np.asarray(values).dtype.kind == "f":
                    assert all(x == rounded(x, 11) for x in np.ravel(values)), label


@every_chapter
def test_the_text_names_all_the_data_and_no_problem_overwrites_anothers(key):
    problems, seen = load_homework(key).problems, {"np", "pd", "plt", "lr", "begin"}
    for name, (first, *_) in versions(key).items():
        prompts = (question.prompt for question in problems[name].questions.values())
        text = problems[name].story + "".join(prompts)
        for label in first.data:
            assert f"`{label}`" in text, f"{name} does not say what {label} is"
            assert label not in seen, f"{name} uses the name {label} again"
            seen.add(label)
