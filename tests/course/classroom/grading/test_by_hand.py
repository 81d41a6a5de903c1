"""Marks that the lecturer gives or changes, late files, and the tolerance."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from linreg_lib.course import grade
from linreg_lib.course.classroom.grading.by_hand import read_entries
from linreg_lib.course.classroom.grading.overrides import apply_entries
from linreg_lib.course.classroom.grading.rows import Row
from linreg_lib.course.classroom.grading.totals import totals_of
from linreg_lib.course.classroom.homework.catalogue import load_homework
from linreg_lib.course.classroom.homework.sheet import write_sheet
from linreg_lib.course.classroom.marks import Mark, Score, Writing
from linreg_lib.course.classroom.submissions import Sender
from tests.course.classroom.grading.made_up import (
    handout,
    homework,
    right_answers,
    secret,
    table,
    totals,
    zipped,
)

# Lecturers keep files like this. Never regenerate it; add one for a new format.
FORMAT_1 = Path(__file__).parents[2] / "worked" / "by_hand_format_1.csv"
BY_HAND = Path("week-by-hand.csv")
HEATING = "ols.heating conclusion"
FORMULA = '=HYPERLINK("x");@SUM(1)\n<b>Colder</b>, more gas'


@pytest.fixture
def week(mark_week):
    Path("class.csv").write_text("id,name\ns1,Li Ng\ns2,Bo Ek\ns3,Al Oh\ns4,Cy Wu\n")
    files = {
        "a.ipynb": homework("s1", FORMULA),
        "b.ipynb": homework("s2", slope="-1", rss="rss", per_km="..."),
        "c.ipynb": homework("s3", "Less gas."),
    }
    zipped("week.zip", files)
    return mark_week


def edit(*changes):
    rows = table(BY_HAND)
    for student, item, mark, comment in changes:
        (row,) = (it for it in rows if (it["student"], it["item"]) == (student, item))
        row |= {"mark": mark, "comment": comment}
    with BY_HAND.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def notes(out):
    return {row["student"]: row["notes"] for row in table(out / "totals.csv")}


def test_the_rows_are_ready_and_students_words_stay_text(week):
    out = week()
    assert totals(out)["s2"] == ("7", "10")
    assert totals(out)["s4"] == ("", "")
    rows = table(BY_HAND)
    assert [row["item"] for row in rows if row["student"] == "s2"] == [
        HEATING,
        "ols.tutoring conclusion",
        "ols.deliveries conclusion",
        "ols.heating.slope",
        "ols.heating.rss",
        "total",
    ]
    heating = [row["answer"] for row in rows if row["item"] == HEATING]
    safe = "'=HYPERLINK(\"x\");'@SUM(1) <b>Colder</b>, more gas"
    assert heating == [safe, "(nothing)", "Less gas.", "(nothing)"]


def test_marks_flow_into_totals_and_feedback_and_the_file_is_left_alone(week):
    week()
    edit(
        ("s1", HEATING, "1,5", "Say <i>how much</i>."),
        ("s2", "ols.heating.rss", "1", ""),
        ("s2", "ols.heating.slope", "0.5", ""),
        ("s4", "total", "6", "On paper."),
    )
    edited = BY_HAND.read_bytes()
    out = week()
    assert BY_HAND.read_bytes() == edited
    # A blank conclusion earns 0 of 2, and one that is unread holds the total back.
    assert totals(out) == {
        "s1": ("11.5", "12"),
        "s2": ("8.5", "12"),
        "s3": ("", ""),
        "s4": ("6", "10"),
    }
    assert notes(out)["s1"] == notes(out)["s2"] == ""
    assert "is unmarked: 1." in (out / "summary.html").read_text("utf-8")
    assert f"no total until you have marked {HEATING}" in notes(out)["s3"]
    assert "out of 10, though the work is out of 12" in notes(out)["s4"]
    page = (out / "feedback/feedback_Al_Oh_s3.html").read_text("utf-8")
    assert "You have no mark yet" in page
    page = (out / "feedback/feedback_Li_Ng_s1.html").read_text("utf-8")
    assert "Your mark is 11.5 of 12" in page
    assert "Say &lt;i&gt;how much" in page
    assert "On paper." in (out / "feedback/feedback_Cy_Wu_s4.html").read_text("utf-8")


def test_a_stored_file_opens(week):
    shutil.copy(FORMAT_1, "mine.csv")
    out = week("--marks", "mine.csv")
    assert totals(out) == {
        "s1": ("12.5", "13"),
        "s2": ("8", "13"),
        "s3": ("9", "10"),
        "s4": ("", ""),
    }
    assert not BY_HAND.exists()


def test_a_resubmission_counts_though_it_is_worse_and_an_old_mark_is_queried(week):
    week()
    edit(("s3", HEATING, "1", ""))
    Path("again.ipynb").write_text(homework("s3", "More gas.", rss="1"), "utf-8")
    out = week("--late", "again.ipynb")
    assert totals(out)["s3"] == ("10", "12")
    assert f"{HEATING} has changed since row 4 " in notes(out)["s3"]
    assert "with 10 passed, does not count" in notes(out)["s3"]


def test_a_0_for_nothing_is_queried_once_the_work_has_come(week, capsys):
    week()
    edit(("s2", HEATING, "0", ""), ("s4", "total", "0", ""))
    zipped("late.zip", {f"{it}.ipynb": homework(it, "Gas.") for it in ["s2", "s4"]})
    out = week("--late", "late.zip")
    assert f"{HEATING} has changed" in notes(out)["s2"]
    assert "total has changed" in notes(out)["s4"]
    assert "a mark of yours to review, in the notes: 2." in capsys.readouterr().out


@pytest.mark.parametrize(
    "option", [("--late", "late.ipynb"), ("--tolerance", "2"), ("--marks", "mine.csv")]
)
def test_a_rerun_that_forgets_an_option_is_stopped(week, capsys, option):
    Path("late.ipynb").write_text(homework("s4"), "utf-8")
    week(*option)
    week(status=2)
    said = capsys.readouterr().err
    assert option[0] in said
    assert f'{option[1]}"' in said
    week(*option)
    Path("week-options.json").unlink()
    week()


def test_options_that_were_recorded_in_format_1_still_stop_a_rerun(week, capsys):
    shutil.copy(FORMAT_1.with_name("options_format_1.json"), "week-options.json")
    week(status=2)
    said = capsys.readouterr().err
    assert '--late "/course/week1/late.zip" --tolerance "2"' in said
    assert '--marks "/course/week1/mine.csv"' in said


def test_a_chapter_that_few_handed_in_is_not_dropped_in_silence(week, capsys):
    other = write_sheet(secret(), "s1", load_homework("projection"))
    files = {f"{it}.ipynb": homework(it) for it in ["s1", "s2"]}
    zipped("week.zip", files | {"other.ipynb": other})
    out = week()
    said = capsys.readouterr().out
    assert (
        "NOT COUNTED: the homework for chapter 'projection', which only 1 of 2" in said
    )
    assert "not counted" in (out / "feedback/feedback_Li_Ng_s1.html").read_text("utf-8")

    row = f"s1,,{re.search(r's1, the item (.+) and the mark 0', said)[1]},0\n"
    with BY_HAND.open("a") as file:
        file.write(row)
    whole = str(10 + other.count(" = ..."))
    assert totals(week())["s2"] == ("10", whole)

    # The same row in another week's file must not change what counts.
    BY_HAND.write_text(f"student,name,item,mark\n{row}")
    week(status=2)


def test_where_nothing_tells_the_order_the_better_file_counts(week):
    worse = homework("s1", rss="1")
    zipped("week.zip", {"a.ipynb": worse, "b.ipynb": homework("s1"), "c.ipynb": worse})
    assert totals(week())["s1"] == ("10", "10")


def test_the_tolerance_can_be_set(week):
    slope = float(right_answers(handout("s1"))["slope"])
    zipped("week.zip", {"a.ipynb": homework("s1", slope=f"{1.015 * slope:.6g}")})
    marks = [totals(week("--tolerance", it))["s1"][0] for it in ["1.4", "1,6%"]]
    assert marks == ["9", "10"]


@pytest.mark.parametrize("percent", ["0.02", "21", "nan", "some"])
def test_a_tolerance_that_is_no_sensible_percentage_is_refused(percent, capsys):
    with pytest.raises(SystemExit):
        grade.main(["week.zip", "--tolerance", percent])
    assert "from 0.1 to 20" in capsys.readouterr().err


def test_a_fault_in_the_file_stops_the_grader_and_names_the_row(week, capsys):
    BY_HAND.write_text("student,item,mark\ns1,total,11\n")
    week(status=2)
    assert "by-hand.csv cannot be used: Row 2 has" in capsys.readouterr().err


def test_another_weeks_file_with_no_mark_in_it_does_not_stop_the_grader(week, capsys):
    BY_HAND.write_text("student,item,mark\ns1,r2.forest conclusion,\n")
    assert totals(week())["s1"] == ("10", "10")
    assert "Its rows are for other work" in capsys.readouterr().out


def marks_by(folder, text, marked=()):
    """Two students have passed the one question of ols, and one has also done r2."""

    def row(student, key):
        marks, writing = {f"{key}.a.b": Mark("passed")}, Writing(f"{key}.w", "", "Yes.")
        return Row(
            "f", Sender(student), score=Score(key, "homework", marks, [writing], [])
        )

    (folder / "marks.csv").write_bytes(
        text if isinstance(text, bytes) else text.encode()
    )
    found = totals_of([row("007", "ols"), row("s2", "ols"), row("s2", "r2")], marked)
    apply_entries(read_entries(folder / "marks.csv"), found)
    return [(total.mark, total.out_of) for total in found]


@pytest.mark.parametrize(
    "text",
    [
        "student,item,mark\n007,ols.w,1.5",
        '\ufeffStudent,Item,Mark,"Out of"\r\n"7","OLS.W","1,50","2,00"\r\n,,,\r\n',
        "sep=;\nWeek 1;;\n\nmark;mine;item;student\n 1,5 ;x;ols.w;'007\n",
        'student\titem\tmark\tcomment\n007\tols.w\t1.5\t"Two\nlines"\ns2\tols.w\n',
    ],
)
def test_the_file_is_read_as_spreadsheets_save_it(tmp_path, text):
    assert marks_by(tmp_path, text) == [(2.5, 3), (None, 3)]


@pytest.mark.parametrize("step", [1, -1])
def test_a_total_is_out_of_all_the_work_wherever_its_row_is(tmp_path, step):
    rows = "\n".join(["s2,total,1", "007,ols.w,2"][::step])
    assert marks_by(tmp_path, f"student,item,mark\n{rows}") == [(3, 3), (1, 3)]


def test_a_mark_for_work_that_few_handed_in_makes_it_count_for_everyone(tmp_path):
    text = "student,item,mark\n007,ols.w,2\ns2,ols.w,1\ns2,r2.w,2"
    assert marks_by(tmp_path, text, marked={"r2.w"}) == [(3, 6), (5, 6)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("007,ols.w,01-Feb", "Row 2 has '01-Feb' under 'mark'"),
        ("007,ols.w,-1", "0 or more"),
        ("007,ols.w,2.5", "is out of 2"),
        ("007,ols.w,1,5,2", "more cells"),
        ("007,ols.a.b,2,2", "A question is worth 1"),
        ("007,ols.w,1,2\ns2,ols.w,1,3", "the same to everyone"),
        ("007,ols.w,1\n7,ols.w,2", "Rows 2 and 3"),
        ("2.02612E+11,ols.w,1", "format its column as text"),
        ("007,ols.w,1\n007,ols.x,1", "not in this week's work"),
        ("007,wls.w,\n007,total,1", "for other work"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_cause(tmp_path, rows, cause):
    with pytest.raises(ValueError, match=cause):
        marks_by(tmp_path, f"student,item,mark,out of\n{rows}")


def test_a_part_of_the_week_that_is_missing_counts_as_nothing():
    def row(student, key):
        score = Score(key, "homework", {f"{key}.a": Mark("passed")}, [], [])
        return Row("f", Sender(student), score=score)

    rows = [row(who, key) for who in "ab" for key in ["ols", "r2"]]
    found = totals_of([*rows, row("c", "ols"), row("d", "wls"), row("e", "r2")])
    assert [(it.mark, it.out_of) for it in found[1:4]] == [(2, 2), (1, 2), (None, 2)]


def test_an_exercise_on_paper_that_is_left_out_earns_0_once_others_have_marks(tmp_path):
    def row(student, *writings):
        score = Score("ols", "exercises", {"ols.a": Mark("passed")}, [*writings], [])
        return Row("f", Sender(student), score=score)

    found = totals_of([row("a", Writing("exercise 1.5", "", "A proof.")), row("b")])
    (tmp_path / "marks.csv").write_text("student,item,mark\na,Exercise 1.5,2\n")
    apply_entries(read_entries(tmp_path / "marks.csv"), found)
    assert [(it.mark, it.out_of) for it in found] == [(3, 3), (1, 3)]
