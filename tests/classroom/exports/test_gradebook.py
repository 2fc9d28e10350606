"""Filling in a teacher's export from Canvas or Moodle."""

import csv
import html
import io
import re

import pytest

from unriddle.classroom._exports.gradebook import read_gradebook
from unriddle.classroom._exports.table import MAX_GRADEBOOK_BYTES
from unriddle.util.errors import BadFile, BadOption, TooLarge
from unriddle.util.option_names import naming_options
from unriddle.views.marking import Fault, Report, Verdict

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (500),P1: FoCdle (501),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,4.00,(read only)
"Lee, Ann",101,s1,alee,A,=ask; soon,7.50,{},75.00
"Müller, Zoë",102,s2,zoe@example.edu,A,,EX,{},
"Student, Test",999,,9f3c,A,,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 101,Ann Lee,alee@example.edu,Submitted,{},4.00,Yes,"Monday, 4 May, 9:26 PM",-,{}
Participant 102,Zoë Müller,zoe@example.edu,Submitted,{},4.00,Yes,-,-,"See me,
please"
"""
GERMAN = """\
ID,Vollständiger Name,Matrikelnummer,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in101,Ann Lee,7001,Abgegeben,{},"4,00",Ja,-,-,{}
Teilnehmer/in102,Zoë Müller,7002,Abgegeben,{},"4,00",Ja,-,-,Gut
"""
EMPTY_CANVAS = CANVAS.format("", "")
EMPTY_MOODLE = MOODLE.format("", "", "")


def report(name, site_id=None, score=2.5):
    verdicts = [Verdict("a", "pass"), Verdict("b", "missing")]
    return Report(name, verdicts, [], site_id, {"a": score, "b": 4 - score})


ANN, ZOE = report("leeann", "101"), report("Zoë Müller", "102", 0)
COMMENT = (
    '"<pre>leeann: 1 of 2 functions passed, for 2.5 of 4 points<br><br>a passes.<br><br>b is '
    'missing.</pre>"'
)


@pytest.fixture
def fill(tmp_path):
    def fill(export, reports=(ANN, ZOE), column=None, exercise="focdle"):
        path = tmp_path / "export.csv"
        path.write_bytes(export if isinstance(export, bytes) else export.encode())
        with naming_options(lambda keyword: f"--{keyword}"):
            return read_gradebook(path, column, exercise).filled(reports)

    return fill


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def with_separator(text, separator, **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator="\n", **options).writerows(rows_of(text))
    return output.getvalue()


def test_canvas_comes_back_whole_with_the_scores(fill):
    assert fill(EMPTY_CANVAS) == (
        CANVAS.format("2.5", "0"),
        [
            "the scores are in the column 'P1: FoCdle (501)'; --column chooses another",
            "1 row got no mark, and stayed the same: Student, Test (ID 999)",
        ],
    )


def test_moodle_gets_scores_and_only_the_comments_that_it_lacks(fill):
    assert fill(EMPTY_MOODLE) == (MOODLE.format("2.5", COMMENT, "0"), [])


@pytest.mark.parametrize("old_mark", ["", '"4,00"'])
def test_moodle_in_another_language_is_read_by_its_order(fill, old_mark):
    text, notices = fill(GERMAN.format(old_mark, "", old_mark))
    assert text == GERMAN.format("2.5", COMMENT, "0")
    assert notices[0].endswith("'Bewertung', and the feedback in 'Feedback als Kommentar'")


SAVED_FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "utf-16 tabs": lambda text: with_separator(text, "\t").encode("utf-16"),
    "quoted": lambda text: with_separator(text, ",", quoting=csv.QUOTE_ALL),
    "title": lambda text: "Marks, term 1\n\n" + text + ",,,\n\n",
    "capitals": lambda text: re.sub(r"Student,ID|Section|Identifier|,Grade,", shout, text),
}


def shout(match):
    return match[0].upper()


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("export", [EMPTY_CANVAS, EMPTY_MOODLE], ids=["canvas", "moodle"])
def test_how_the_file_was_saved_makes_no_difference(fill, export, form):
    assert fill(SAVED_FORMS[form](export))[0] == fill(export)[0]


def test_a_code_page_is_read_with_a_notice(fill):
    export = CANVAS.replace("Zoë", "Jörg")
    text, notices = fill(export.format("", "").encode("cp1252"))
    assert text == export.format("2.5", "0")
    assert notices[0].endswith("if its accents are wrong, save it as CSV in UTF-8")


@pytest.mark.parametrize("separator", ";\t")
def test_canvas_with_decimal_commas_has_semicolons(fill, separator):
    export = "Student;ID;Section;FoCdle (1)\nPoints Possible;;;4,00\nLee, Ann;101;A;{}\n"
    assert fill(export.format("").replace(";", separator), [ANN])[0] == export.format("2,5")


def test_moodle_always_has_commas(fill):
    assert fill(with_separator(EMPTY_MOODLE, ";"))[0] == MOODLE.format("2.5", COMMENT, "0")


def test_canvas_may_have_two_columns_for_the_name(fill):
    export = "LastName,FirstName,ID,Section,FoCdle (1)\nLee,Ann,101,A,{}\n"
    assert fill(export.format(""), [report("Ann Lee")])[0] == export.format("2.5")


def assignments(**marks):
    """Return a gradebook in which Ann has these marks. A title has spaces for its underscores."""
    titles = [f"{title.replace('_', ' ')} ({number})" for number, title in enumerate(marks, 1)]
    return (
        f"Student,ID,Section,{','.join(titles)},Final Score (2026)\n"
        f"Ann,101,A,{','.join(marks.values())},\n"
    )


@pytest.mark.parametrize(
    ("marks", "column", "exercise", "expected"),
    [
        ({"Essay": "1", "FoCdle": ""}, "ESSAY", "focdle", ["2.5", ""]),
        ({"Lab": "1", "lab": "3"}, "Lab (2)", "", ["1", "2.5"]),
        ({"Essay": "", "Word_Math": "1"}, None, "wordmath", ["", "2.5"]),
        ({"Lab_30": "", "Lab_3": ""}, None, "labs/lab3.py", ["", "2.5"]),
        ({"FoCdle_1": "1", "FoCdle_2": "", "Essay": ""}, None, "focdle", ["1", "2.5", ""]),
        ({"Essay": "1", "Project": ""}, None, "focdle", ["1", "2.5"]),
        ({"Project": ""}, None, "", ["2.5"]),
        ({"Essay": "1"}, None, "focdle", ["1"]),
    ],
)
def test_the_choice_of_column(fill, marks, column, exercise, expected):
    text, _ = fill(assignments(**marks), [ANN], column, exercise)
    assert rows_of(text)[1][3:-1] == expected


@pytest.mark.parametrize(
    ("marks", "column", "message"),
    [
        ({"A": "", "B": ""}, None, "could be this one; with --column, name 'A (1)' or 'B (2)'"),
        ({"A": "1", "B": "N/A"}, None, "could be this one"),
        ({"FoCdle_1": "1", "FoCdle_2": "1", "B": ""}, None, "could be this one"),
        ({"A": "", "a": "", "B": ""}, "a", "'a'; with --column, name 'A (1)' or 'a (2)'"),
        ({"A": ""}, "Final Score", "no assignment 'Final Score'; with --column, name 'A (1)'"),
    ],
)
def test_a_column_in_doubt_is_refused(fill, marks, column, message):
    with pytest.raises(BadOption, match=re.escape(message)):
        fill(assignments(**marks), column=column)


def test_a_gradebook_with_no_assignment_gets_one(fill):
    export = "Student,ID,Section,Notes{}\nPoints Possible,,,{}\nAnn,101,A,{}\n"
    expected = export.format(",focdle", ",4", ",2.5")
    assert fill(export.format("", "", ""), [ANN]) == (
        expected,
        ["the gradebook has no assignment, so the column 'focdle' was added"],
    )
    assert fill(expected, [ANN])[0] == expected


def test_the_teacher_hears_of_marks_replaced_and_kept(fill):
    text, notices = fill(CANVAS.format("1.00", "EX"), column="p1: focdle")
    assert text == CANVAS.format("2.5", "EX")
    assert notices[:2] == [
        "Müller, Zoë (ID 102) scored 0, which is not in the gradebook: the row is excused",
        "replaced 1 earlier mark: Lee, Ann (ID 101)",
    ]


def test_a_locked_row_of_moodle_stays_the_same(fill):
    export = EMPTY_MOODLE.replace("Yes", "No")
    text, notices = fill(export, [ANN])
    assert text == export
    assert notices[0].endswith("the row is locked in Moodle")


@pytest.mark.parametrize(
    ("reports", "marks", "notice"),
    [
        ([report("ann_lee")], ("2.5", ""), "matched ann_lee to Lee, Ann (ID 101) by name only"),
        ([report("zoe")], ("", "2.5"), "matched zoe to Müller, Zoë (ID 102) by name only"),
        ([report("Someone", "S2")], ("", "2.5"), "2 rows got no mark"),
        ([report("Ann Lee", "55")], ("2.5", ""), "no ID of the work is in the gradebook"),
        ([report("Ann Lee", "55"), ZOE], ("", "0"), "no row has that ID"),
        ([report("Ann Lee", "102")], ("", ""), "the ID and the name are in different rows"),
        ([report("Ann")], ("", ""), "Ann scored 2.5, which is not in the gradebook: no row fits"),
        ([report("_")], ("", ""), "no row fits"),
        ([report("alee", score=1), ANN], ("2.5", ""), "alee scored 1, which is not in"),
        ([report("alee"), report("Ann Lee")], ("", ""), "other work also fits the row of Lee"),
        ([ANN, ANN], ("", ""), "other work also fits"),
    ],
)
def test_a_mark_goes_only_to_a_student_who_is_not_in_doubt(fill, reports, marks, notice):
    text, notices = fill(EMPTY_CANVAS, reports)
    assert text == CANVAS.format(*marks)
    assert notice in "\n".join(notices)


def test_namesakes_are_told_apart_only_by_id(fill):
    export = CANVAS.replace("Müller, Zoë", "Lee, Ann")
    text, notices = fill(export.format("", ""), [report("Ann Lee"), report("Ann Lee", "102", 1)])
    assert text == export.format("", "1")
    assert "Ann Lee scored 2.5, which is not in the gradebook: several rows fit" in notices


def test_another_maximum_gets_a_notice_and_the_same_scores(fill):
    thirds = Report("Ann Lee", [Verdict(name, "pass") for name in "abc"], [], "101")
    text, notices = fill(EMPTY_CANVAS, [thirds])
    assert text == CANVAS.format("3", "")
    assert notices[-1] == (
        "the scores are out of 3, but the gradebook's assignment is out of 4; to make them agree, "
        "give --points for each function, so that they add up to that, "
        "such as a=1.33, b=1.34, c=1.33"
    )


def test_a_comment_is_neither_markup_nor_a_formula(fill):
    error = "<img src=x>=1; =2;+-3\n@4 \\\" &amp; '5"
    student = Report("=Ann", [Verdict("a", "error", (Fault(error=error),))], [], "101")
    comment = rows_of(fill(EMPTY_MOODLE, [student])[0])[1][-1]
    inside = comment.removeprefix("<pre>").removesuffix("</pre>").replace("<br>", "\n")
    assert html.unescape(inside) + "\n" == student.feedback()
    assert not set(inside) & set('<>"')
    assert not re.search(r"(^|[;\n]) *[=+@-]", comment)


def test_a_very_long_cell_is_kept(fill):
    long_text = "x" * 200_000
    text, _ = fill(MOODLE.format("", long_text, ""))
    assert text == MOODLE.format("2.5", long_text, "0")


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("", "neither a Canvas gradebook"),
        ("First name,Last name,ID number\nAnn,Lee,1\n", "neither a Canvas gradebook"),
        (b"PK\3\4\0\0\0" + bytes(range(256)), "not plain text"),
        (EMPTY_CANVAS.replace("Section", "Group"), "no column 'Section'"),
        (EMPTY_CANVAS.replace("102", "101"), "lines 4 and 5 of the gradebook have the same ID"),
        (EMPTY_CANVAS.replace("102", "1.2E+16"), "line 5 of the gradebook: '1.2E+16' is no Canvas"),
        (EMPTY_CANVAS.replace('Ann"', "Ann"), "line 4 of the gradebook: a quotation mark"),
        (EMPTY_CANVAS.replace("7.50", "7,50"), "line 4 of the gradebook has more cells"),
        ("Student,ID,Section,A (1)\n", "no row for any student"),
        (EMPTY_MOODLE.replace("(grade)", ""), "no column 'Last modified (grade)'"),
        (EMPTY_MOODLE.replace("Maximum Grade", "Scale"), "marked on a scale"),
        (EMPTY_MOODLE.replace("Status", "grade"), "more than one column 'Grade'"),
        (GERMAN.format("", "", "").replace("4,00", "gut,schlecht"), "cannot tell which column"),
    ],
    ids=range(13),
)
def test_a_file_that_cannot_be_filled_is_refused(fill, export, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        fill(export)


def test_moodle_has_no_column_to_choose(fill):
    with pytest.raises(BadOption, match="only in 'Grade'; leave out --column"):
        fill(EMPTY_MOODLE, column="Status")


def test_the_size_limits(fill):
    with pytest.raises(TooLarge, match="20 MB"):
        fill(bytes(MAX_GRADEBOOK_BYTES + 1))
    with pytest.raises(TooLarge, match="5,000,000 cells"):
        fill("Student,ID" + "," * 3000 + "\nAnn" * 3000)
