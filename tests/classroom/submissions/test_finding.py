"""Who handed in what: the students, names, IDs and files that are found in a class's work."""

import errno
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from support import cli

from unriddle.classroom._submissions import own_work
from unriddle.classroom._submissions.finding import find_submissions, open_finder
from unriddle.classroom._submissions.upload_times import read_time
from unriddle.util.errors import BadFile

WANTED = ("valid_code", "get_feedback")
VALID = """\
def valid_code(colors, code_length, guess):
    return len(guess) == code_length and set(guess) <= set(colors)
"""
FEEDBACK = """\
def get_feedback(code, guess):
    black = sum(a == b for a, b in zip(code, guess))
    return ("b" * black).ljust(sum(min(code.count(c), guess.count(c)) for c in set(code)), "w")
"""
WORK = VALID + FEEDBACK
OLD = WORK + "# An earlier try.\n" * 9
SPLIT = "from helper import *\n" + VALID
PROGRAM = "while input() != 'q':\n    print('Bagels')\n"
JAVA = "class Main { public static void main(String[] a) { Helper.play(); } }"
JAVA_PART = "class Helper { static void play() {} }"
NO_CODE = "no .py file or notebook was handed in"
ATTEMPT = "HW_1_{}_attempt_2026-09-{}-21-26-01"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(code):
    cell = {"cell_type": "code", "source": code, "outputs": [], "metadata": {}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


def metadata(**submissions):
    """Gradescope's list, in the form in which Ruby writes it."""
    text = "---\n"
    for folder, submitters in submissions.items():
        text += f"{folder}:\n  :submitters:\n"
        for name, sid in submitters:
            text += f"  - :name: {name}\n    :sid: {sid}\n    :email: {name[0]}@example.com\n"
        text += "  :created_at: 2026-09-24 21:26:01.123456000 Z\n  :score: 0.0\n"
        text += "  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess\n    score: 0\n"
    return text


@pytest.fixture
def hand_in(tmp_path):
    def hand_in(files, folder="class"):
        for name, content in files.items():
            (path := tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return hand_in


class Found(dict):
    """The submissions by name, with the notices, and the text of each student's files."""

    def __init__(self, *paths, wanted=WANTED, **options):
        with find_submissions(map(str, paths), wanted, **options) as (submissions, self.notices):
            super().__init__({submission.name: submission for submission in submissions})
            assert len(self) == len(submissions)
            self.files = {
                student: {name: path.read_text() for name, path in submission.files}
                for student, submission in self.items()
            }
        self.ids = {name: submission.id for name, submission in self.items()}
        self.sources = {name: [s.name for s in work.sources] for name, work in self.items()}


# Each layout has its files, and the ID of each student who must be found.
EXPORTS = {
    "files": (
        {"a.py": WORK, "b.PY": WORK, "c.ipynb": notebook(WORK)},
        dict.fromkeys("abc"),
    ),
    "one student": ({"a/task1.py": VALID, "a/task2.py": FEEDBACK}, {"a": None}),
    "wrapped": (
        {"hw/a.py": WORK, "hw/b.py": WORK, "__MACOSX/hw/._a.py": "\0"},
        dict.fromkeys("ab"),
    ),
    "wrapped twice": (
        {"x/hw/a/m.py": WORK, "x/hw/b/m.py": WORK, "x/list.yml": ""},
        dict.fromkeys("ab"),
    ),
    "backslashes": (
        {"a\\m.py": WORK, "b\\m.py": WORK, "b\\.ipynb_checkpoints\\m.py": ""},
        dict.fromkeys("ab"),
    ),
    "zips": (
        {"a.zip": zipped({"hw/m.py": WORK}), "b/hw.zip": zipped({"m.py": WORK})},
        dict.fromkeys("ab"),
    ),
    "one name": ({"a.py": WORK, "a.ipynb": notebook(WORK)}, {"a.ipynb": None, "a.py": None}),
    "canvas": (
        {
            "leeann_1_7_hw.py": WORK,
            "raybob_LATE_2_8_hw-1.py": SPLIT,
            "raybob_LATE_2_9_helper-1.py": FEEDBACK,
            "lab_group_3_10_hw_2_1_final.zip": zipped({"hw/m.py": WORK}),
            "team_1_4567_89012_hw.py": WORK,
        },
        {"leeann": "1", "raybob": "2", "lab_group": "3", "team_1": "4567"},
    ),
    "canvas, anonymous": (
        {"anon_aB3x9_7_hw.py": WORK, "LATE_anon_Q7k2m_8_1_2_hw.py": WORK},
        {"anon_aB3x9": "aB3x9", "anon_Q7k2m": "Q7k2m"},
    ),
    "canvas, namesakes": (
        {"leeann_12_7_hw.py": WORK, "leeann_13_8_hw.py": WORK},
        {"leeann (12)": "12", "leeann (13)": "13"},
    ),
    "like canvas": (
        {"hw_1_1_a.py": WORK, "hw_1_2_b.py": WORK},
        {"hw_1_1_a": None, "hw_1_2_b": None},
    ),
    "like canvas, with one ID for two names": (
        {"ann_10_2_hw.py": WORK, "bob_10_3_hw.py": WORK},
        {"ann_10_2_hw": None, "bob_10_3_hw": None},
    ),
    "like canvas, with one number for two files": (
        {"cs_101_2026_ann.py": WORK, "cs_101_2026_bob.py": WORK},
        {"cs_101_2026_ann": None, "cs_101_2026_bob": None},
    ),
    "like canvas, in a student's folder": (
        {"a/hw.py": WORK, "a/fig_1_2_x.png": "", "a/plot_2_3_x.png": "", "b/hw_1_2_x.py": WORK},
        dict.fromkeys("ab"),
    ),
    "moodle": (
        {
            "Ann Lee_12_assignsubmission_file/hw.py": WORK,
            "Ann Lee_12_assignsubmission_onlinetext/onlinetext.html": "",
            "Jose\u0301 Ray_13_assignsubmission_file_/hw.py": WORK,
            "Cy_14__assignsubmission_file_/hw.zip": zipped({"a.py": WORK, "b.py": WORK}),
            "Default group_assignsubmission_file/hw.py": WORK,
        },
        {"Ann Lee": "12", "José Ray": "13", "Cy": "14", "Default group": None},
    ),
    "moodle, flat and blind": (
        {
            "Participant_12_assignsubmission_file_hw_1_2_a.py": SPLIT,
            "Participant_12_assignsubmission_file_helper.py": FEEDBACK,
            "Participant_12_assignsubmission_onlinetext_onlinetext.html": "",
        },
        {"Participant 12": "12"},
    ),
    "blackboard": (
        {
            ATTEMPT.format("a_lee", 24) + ".txt": "Name: Ann (Annie) Lee (a_lee)\r\n",
            ATTEMPT.format("a_lee", 24) + "_hw.py": SPLIT,
            ATTEMPT.format("a_lee", 25) + "_helper.py": FEEDBACK,
            ATTEMPT.format("b_lee", 24) + "_hw.py": WORK,
        },
        {"Ann (Annie) Lee": "a_lee", "b_lee": "b_lee"},
    ),
    "blackboard, without receipts": (
        {ATTEMPT.format(user, 24) + "_hw.py": WORK for user in ("a_lee", "b_lee")},
        {"a_lee": "a_lee", "b_lee": "b_lee"},
    ),
    "brightspace": (
        {
            "1-9 - Mary-Ann Lee - Sep 24, 2024 926 PM/hw.py": SPLIT,
            "1-9 - Mary-Ann Lee - Sep 25, 2024 926 PM/helper.py": FEEDBACK,
            "2-9 - Group 2 - Bob Ray - 24 September, 2024 926 PM - hw - final.py": WORK,
            "3-9 - Cy 1012- Nov 13, 2026 1126 PM - hw.py": WORK,
            "4-9 - Di - Jan 2 - hw.py": WORK,
            "index.html": "",
        },
        {"Mary-Ann Lee": "1", "Group 2 - Bob Ray": "2", "Cy 1012": "3", "Di": "4"},
    ),
    "gradescope": (
        {
            "assignment_5_export/submission_metadata.yml": metadata(
                submission_1=[("Ann Lee", "0123"), ("Bob Ray", "'77'")],
                submission_2=[("!binary Sm9zw6k=", "A1")],
            ).replace("submission_2", "...\nsubmission_2"),
            "assignment_5_export/submission_1/hw.py": WORK,
            "assignment_5_export/submission_2/hw.py": WORK,
        },
        {"Ann Lee": "0123", "Bob Ray": "77", "José": "A1"},
    ),
    "gradescope, without metadata": (
        {"submission_1/a.py": WORK, "submission_1/b.py": WORK},
        {"submission_1": None},
    ),
    "two exports": (
        {
            f"section{n}.zip": zipped({f"a{n}_{n}1_7_hw.py": WORK, f"b{n}_{n}2_8_hw.py": WORK})
            for n in (1, 2)
        },
        {"a1": "11", "b1": "12", "a2": "21", "b2": "22"},
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_student_is_found_once_with_their_name_and_id(hand_in, export):
    files, ids = EXPORTS[export]
    # The zip's own name looks like one of Canvas's, and must not make a student of the class.
    name = "cs_101_2026_fall.zip" if len(ids) > 1 else "all.zip"
    found = Found(hand_in({name: zipped(files)}) / name)
    assert found.ids == ids
    skipped = [notice for notice in found.notices if "skipped" in notice]
    assert skipped == ["skipped, as no student's code: 'list.yml'"] * (export == "wrapped twice")
    for student, submission in found.items():
        assert all(any(s.defines(name) for s in submission.sources) for name in WANTED)
        for source in submission.sources:
            assert source.name in found.files[student]
            assert {cell.filename for cell in source.cells} <= {source.name, f"{source.name}#1"}


@pytest.mark.parametrize("export", ["canvas", "blackboard", "brightspace", "gradescope"])
def test_the_work_in_an_export_passes(hand_in, export):
    files, ids = EXPORTS[export]
    rows = cli("check", "mastermind", hand_in(files), "--json").json["results"]
    statuses = {row["name"]: {row["functions"][f]["status"] for f in WANTED} for row in rows}
    assert statuses == {name: {"pass"} for name in ids}


def test_players_have_the_same_names_and_partners_have_different_paths(hand_in):
    files, ids = EXPORTS["gradescope"]
    folder = hand_in(files)
    with open_finder() as finder:
        students = finder.find(str(folder), WANTED)
        again = finder.find(str(folder / "assignment_5_export/submission_1"), WANTED)
    assert {found.longer_names[0]: found.submission.id for found in students} == ids
    assert len({found.path for found in students}) == 3
    assert [found.path for found in again] == [found.path for found in students[:2]]


def test_an_id_that_is_reached_twice_is_one_student(hand_in):
    first = hand_in({"ann_12_7_hw.py": OLD, "bob_13_8_hw.py": WORK}, "first")
    second = hand_in({"ann_LATE_12_10_hw-1.py": WORK}, "second")
    for paths in (first, second), (second, first), (*first.iterdir(), second, first):
        found = Found(*paths)
        assert found.files == {"ann": {"hw.py": WORK}, "bob": {"hw.py": WORK}}
        assert found.notices == ["found more than once, so the latest of each file counts: 'ann'"]


def test_of_two_moodle_exports_the_one_given_last_counts(hand_in):
    first = hand_in({"Ann_12_assignsubmission_file/hw.py": OLD}, "first")
    second = hand_in({"Ann Lee_12_assignsubmission_file/hw.py": WORK}, "second")
    assert Found(first, second).files == {"Ann Lee": {"hw.py": WORK}}


def test_one_id_for_two_names_in_an_export_loses_nobody(hand_in):
    found = Found(hand_in({f"1-9 - {name} - Sep 24, 2024 926 PM/hw.py": WORK for name in "AB"}))
    assert found.ids == {"A": "1", "B": "1"}
    assert found.notices == ["kept apart, although they share an ID: 'A', 'B'"]


def test_a_username_that_no_receipt_confirms_is_reported(hand_in):
    found = Found(hand_in({ATTEMPT.format("alee", 24) + "_hw.py": WORK}))
    assert found.ids == {"alee": "alee"}
    assert found.notices == ["Blackboard's receipts are missing, so check these usernames: 'alee'"]


def test_a_gradescope_folder_given_by_itself_is_one_student(hand_in):
    folder = hand_in({"submission_7/a.py": WORK, "submission_7/b/c.py": WORK})
    assert Found(folder / "submission_7").sources == {"submission_7": ["a.py", "b/c.py"]}


@pytest.mark.parametrize(
    "text", ["submission_1: [", "- a", "submission_1: a", "a:\n :submitters: b"]
)
def test_damaged_gradescope_metadata_is_refused(hand_in, text):
    with pytest.raises(BadFile, match=r"'submission_metadata\.yml' is damaged"):
        Found(hand_in({"submission_metadata.yml": text, "submission_1/hw.py": WORK}))


def test_gradescope_students_without_an_id_or_a_folder_have_rows(hand_in):
    text = metadata(submission_1=[("Ann", ""), ("Bob", "")], submission_2=[("Cy", 3)])
    found = Found(hand_in({"submission_metadata.yml": text, "submission_1/hw.py": WORK}))
    assert found.ids == {"Ann": None, "Bob": None, "Cy": "3"}
    assert found["Cy"].notes == (NO_CODE,)
    assert found.notices == [
        "listed by Gradescope, but with no folder in the export: 'Cy'",
        "no student ID from Gradescope for: 'Ann', 'Bob'",
    ]


# Each case has one student's uploads, the files that count, and the order of the sources.
UPLOADS = {
    "canvas, by the number of the file": (
        {"a_12_99_hw.py": OLD, "a_12_100_hw-1.py": WORK, "a_12_98_pegs-2.txt": "RG"},
        {"hw.py": WORK, "pegs.txt": "RG"},
    ),
    "canvas, after many uploads": (
        {"a_12_7_hw-7.py": OLD, "a_12_8_hw-0f8fad5b-d9cb-469f-a165-70867728950e.py": WORK},
        {"hw.py": WORK},
    ),
    "canvas, under another name": (
        {"a_12_7_hw.py": OLD, "a_12_8_final.py": WORK},
        {"final.py": WORK, "hw.py": OLD},
    ),
    "canvas, beside a spare": (
        {"a_12_7_hw.py": WORK, "a_12_8_hw_old.py": OLD},
        {"hw.py": WORK, "hw_old.py": OLD},
    ),
    "canvas, numbered by the student": (
        {
            "a_12_8_task-1.py": VALID + "'w-5.txt'",
            "a_12_7_task-2.py": FEEDBACK,
            "a_12_9_w-5.txt": "",
        },
        {"task-1.py": VALID + "'w-5.txt'", "task-2.py": FEEDBACK, "w-5.txt": ""},
    ),
    "canvas, zips": (
        {
            "a_12_7_hw.zip": zipped({"v1/hw.py": OLD, "v1/pegs.py": ""}),
            "a_12_8_hw-1.zip": zipped({"v2/hw.py": WORK}),
            "a_12_9_data.zip": zipped({"data/pegs.txt": "RG"}),
        },
        {"hw.py": WORK, "pegs.py": "", "data/pegs.txt": "RG"},
    ),
    "brightspace, a later helper": (
        {
            "1-9 - a - Sep 30, 2024 1159 PM/hw.zip": zipped({"x/hw.py": WORK, "x/pegs.py": "1"}),
            "1-9 - a - Oct 1, 2024 1201 AM/pegs.py": "2",
            "1-9 - a - Oct 1, 2024 926 AM/pegs (1).py": "3",
        },
        {"hw.py": WORK, "pegs.py": "3"},
    ),
    "brightspace, under another name": (
        {
            "1-9 - a - Oct 1, 2024 1230 PM - hw.py": OLD,
            "1-9 - a - Oct 1, 2024 105 PM - hw - Copy.py": WORK,
        },
        {"hw - Copy.py": WORK, "hw.py": OLD},
    ),
    "blackboard": (
        {
            ATTEMPT.format("a", 24) + "_hw.py": OLD,
            ATTEMPT.format("a", 25) + "_hw.py": WORK,
            ATTEMPT.format("a", 26) + "_my20pegs.txt": "RG",
            ATTEMPT.format("a", 26) + ".txt": (
                "Name: a (a)\n\nFiles:\n\tOriginal filename: my pegs.txt\n"
                f"\tFilename: {ATTEMPT.format('a', 26)}_my20pegs.txt\n"
                f"\tOriginal filename: ../up.txt\n\tFilename: {ATTEMPT.format('a', 26)}_up.txt\n"
            ),
            ATTEMPT.format("a", 26) + "_up.txt": "",
        },
        {"hw.py": WORK, "my pegs.txt": "RG", "up.txt": ""},
    ),
    "moodle, two versions at once": (
        {"a_1_assignsubmission_file/hw.py": OLD, "a_1_assignsubmission_file/hw (1).py": WORK},
        {"hw.py": OLD, "hw (1).py": WORK},
    ),
}


@pytest.mark.parametrize("case", UPLOADS)
def test_the_latest_upload_of_each_file_counts(hand_in, case):
    uploads, files = UPLOADS[case]
    found = Found(hand_in(uploads))
    assert found.files == {"a": files}
    assert found.sources == {"a": [name for name in files if name.endswith(".py")]}
    assert found.notices == []


def test_a_replacement_that_may_be_another_task_is_noted(hand_in):
    found = Found(hand_in({"a_12_7_task.py": VALID, "a_12_8_task-2.py": FEEDBACK}))
    assert found.files == {"a": {"task.py": FEEDBACK}}
    assert found["a"].notes == (
        "task-2.py was taken as a later version of task.py, and replaces it",
    )


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Sep 24, 2024 926 PM", (2024, 9, 24, 21, 26)),
        ("Sep 24, 2024 1205 AM", (2024, 9, 24, 0, 5)),
        ("Sep 24, 2024 1205\u202fPM", (2024, 9, 24, 12, 5)),
        ("Sept. 4, 2024 9_26 p.m.", (2024, 9, 4, 21, 26)),
        ("24 September, 2024 0926PM", (2024, 9, 24, 21, 26)),
        ("3 août 2024 21 h 26", (2024, 8, 3, 21, 26)),
        ("3 mrt 2024 2126", (2024, 3, 3, 21, 26)),
        ("2024-09-24 2126", (2024, 9, 24, 21, 26)),
        ("01-02-2024 2126", None),
        ("Sep 24, 2024", None),
    ],
)
def test_brightspace_times(text, time):
    assert read_time(text) == time


def test_dates_that_cannot_be_put_in_order_are_reported(hand_in):
    files = {f"1-9 - Ann - {day} wrz 2024 2126/hw.py": WORK for day in (9, 10)}
    files |= {f"2-9 - Bob - 9 wrz 2024 2126 - {name}": WORK for name in ("a.py", "b.py")}
    assert Found(hand_in(files)).notices == [
        "cannot read the dates, so check which upload was marked for: 'Ann'"
    ]


@pytest.mark.parametrize(
    "name",
    [
        "bob_2_8_essay.pdf",
        "bob_LATE_2_text.html",
        "bob_2_link.html",
        "bob_2_assignsubmission_onlinetext/onlinetext.html",
        "2-9 - bob - Sep 24, 2024 926 PM - essay.pdf",
        "HW_2_attempt_2026-09-24-21-26-01.txt",
    ],
)
def test_a_student_without_code_has_a_row_unless_nobody_has_code(hand_in, name):
    folder = hand_in({name: "Name: bob (2)"})
    with pytest.raises(BadFile, match=r"is not a \.py file or a notebook"):
        Found(folder)
    found = Found(hand_in({"ann_1_7_hw.py": WORK}))
    assert found.ids == {"ann": "1", "bob": "2"}
    assert (found["bob"].sources, found["bob"].notes) == ((), (NO_CODE,))


def test_files_are_all_of_a_students_own(hand_in):
    own = {"src/hw.py": WORK, "src/pegs.txt": "RG", "selfcheck.py": WORK, "words.txt": "a"}
    clutter = {".git/HEAD": "", "env/pyvenv.cfg": "", "env/a.py": "", "__pycache__/a.pyc": ""}
    files = (
        own | clutter | {"more/x.zip": zipped({"b.txt": "1"}), "z.zip": zipped({"words.txt": "2"})}
    )
    folder = hand_in({f"ann/{name}": text for name, text in files.items()} | {"bob.py": WORK})
    found = Found(folder)
    assert found.files == {
        "ann": own | {"more/b.txt": "1", "z.zip/words.txt": "2"},
        "bob": {"bob.py": WORK},
    }
    assert found.sources["ann"] == ["src/hw.py"]
    assert found["ann"].sources[0].module_name == "hw"


def test_past_the_limits_the_largest_data_is_left_out(hand_in, monkeypatch):
    monkeypatch.setattr(own_work, "MAX_STUDENT_BYTES", 1_000_000)
    monkeypatch.setattr(own_work, "MAX_COPIED_FILES", 3)
    files = {"a/hw.py": WORK, "a/x.csv": "x" * 600_000, "a/y.csv": "y" * 500_000}
    files |= {"b/hw.py": WORK, "b/1.txt": "1", "b/2.txt": "22", "b/3.txt": "333"}
    found = Found(hand_in(files))
    assert {name: list(files) for name, files in found.files.items()} == {
        "a": ["hw.py", "y.csv"],
        "b": ["1.txt", "2.txt", "hw.py"],
    }
    assert found["a"].notes == (
        "left out, as the work is over the limit of 1 MB or 3 files: x.csv",
    )


def test_a_damaged_zip_beside_code_is_noted(hand_in):
    found = Found(hand_in({"a_12_7_hw.py": WORK, "a_12_8_hw.zip": "PK"}))
    assert found.sources == {"a": ["hw.py"]}
    assert found["a"].notes == ("cannot unpack 'a_12_8_hw.zip': File is not a zip file",)


def test_links_are_followed_only_if_the_teacher_names_them(hand_in, tmp_path):
    folder = hand_in({"ann/hw.py": WORK, "bob.py": "import cy\n" + WORK})
    private = hand_in({"answers.py": WORK}, "private")
    (folder / "ann/answers.py").symlink_to(private / "answers.py")
    (folder / "ann/up").symlink_to(folder)
    (folder / "cy.py").symlink_to(private / "answers.py")
    (tmp_path / "link").symlink_to(folder)
    found = Found(tmp_path / "link", folder)
    assert {name: list(files) for name, files in found.files.items()} == {
        "ann": ["hw.py"],
        "bob": ["bob.py"],
    }
    assert found["ann"].notes[0] == "answers.py is a symbolic link, and was left out"
    assert "imports cy, which is a symbolic link" in found["bob"].notes[0]
    assert found.notices[0] == "did not follow these symbolic links: 'cy.py'"
    assert Found(folder / "cy.py").files == {"cy": {"cy.py": WORK}}


def test_a_loose_file_gets_helpers_but_nobody_elses_work(hand_in):
    ann = "import os.path, pegs as p\nfrom bob import *\nimport _key, exercise, cy_12_7_x, hidden\n"
    files = {"ann.py": ann, "bob.py": WORK, "pegs.py": "import tables", "tables.py": ""}
    files |= {"_key.py": "", "exercise.py": "", "cy_12_7_x.py": "", "hidden.py": ""}
    folder = hand_in(files)
    found = Found(folder, exclude=[folder / "exercise.py"])
    assert sorted(found) == ["ann", "bob", "cy"]
    assert list(found.files["ann"]) == ["ann.py", "pegs.py", "tables.py"]
    assert list(found["ann"].modules) == ["pegs", "tables"]
    assert found["ann"].notes == (
        "the work imports _key, which is private, as its name starts with _, so it was left out",
        "the work imports bob, which is another student's, so it was left out",
        "the work imports cy_12_7_x, which is another student's, so it was left out",
        "the work imports exercise, which is the teacher's, so it was left out",
    )
    assert found.notices == [
        "taken as helpers, which are no student's work: 'pegs.py', 'tables.py'"
    ]


def test_a_file_given_by_itself_gets_no_neighbour(hand_in):
    found = Found(hand_in({"ann.py": SPLIT, "helper.py": ""}) / "ann.py")
    assert (found.files, found["ann"].modules) == ({"ann": {"ann.py": SPLIT}}, {})
    assert found["ann"].notes == (
        "the work imports helper, which was left out; give its folder to include helper.py",
    )


def test_the_teachers_files_are_passed_over_in_silence(hand_in, monkeypatch):
    teachers = {"exercise.py": WORK, "marks.csv": "", "feedback/ann.txt": ""}
    handout = {"selfcheck.py": WORK, "words.txt": "", "words-notice.txt": "", "hidden.py": WORK}
    folder = hand_in(teachers | handout | {"ann/hw.py": WORK})
    monkeypatch.chdir(folder)
    exclude = [Path("exercise.py"), Path("ann/../marks.csv"), Path("feedback"), Path("not yet")]
    for paths in [folder], ["exercise.py", "feedback", "marks.csv", folder]:
        found = Found(*paths, exclude=exclude)
        assert (found.files, found.notices) == ({"ann": {"hw.py": WORK}}, [])
    with pytest.raises(BadFile, match="only the teacher's own files"):
        Found("exercise.py", exclude=exclude)


@pytest.mark.parametrize(
    ("files", "sources"),
    [
        (
            {
                "a.py": "import clues\n" + PROGRAM,
                "b.py": "print(1)",
                "clues.py": "def f(): input()",
            },
            {"a": ["a.py"], "b": ["b.py"]},
        ),
        ({"a.py": "import b", "b.py": PROGRAM}, {"a": ["a.py"], "b": ["b.py"]}),
        ({"hw/a.py": PROGRAM, "hw/b.py": PROGRAM}, {"a": ["a.py"], "b": ["b.py"]}),
        ({"x/hw/a/m.py": PROGRAM, "x/hw/b/m.py": PROGRAM}, {"a": ["m.py"], "b": ["m.py"]}),
        (
            {"a/run.py": "import game", "a/game.py": PROGRAM, "a/test_run.py": "import run"},
            {"a": ["run.py", "game.py", "test_run.py"]},
        ),
        (
            {"a/notes.py": "#\n" * 99, "a/old.py": PROGRAM * 2, "a/z.py": PROGRAM, "b.py": ""},
            {"a": ["z.py", "notes.py", "old.py"], "b": ["b.py"]},
        ),
        ({"a_12_7_hw.py": PROGRAM * 2, "a_12_8_new.py": PROGRAM}, {"a": ["new.py", "hw.py"]}),
    ],
)
def test_whole_programs_are_told_apart_and_start_with_the_main_script(hand_in, files, sources):
    assert Found(hand_in(files), wanted=()).sources == sources


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({"ann.java": JAVA, "bob.rb": "", "x.h": ""}, {"ann": ["ann.java"], "bob": ["bob.rb"]}),
        ({"ann.java": JAVA, "bob.java": "class {"}, {"ann": ["ann.java"], "bob": ["bob.java"]}),
        (
            {"hw/ann.c": "int main()", "hw/bob.c": "int main()"},
            {"ann": ["ann.c"], "bob": ["bob.c"]},
        ),
        (
            {"leeann_12_345_Main-1.java": JAVA, "leeann_12_346_Helper.java": JAVA_PART},
            {"leeann": ["Helper.java", "Main.java"]},
        ),
        (
            {"ann/Main.java": JAVA, "bob/Helper.java": JAVA_PART},
            {"ann": ["Main.java"], "bob": ["Helper.java"]},
        ),
        (
            {
                "ann.zip": zipped({"hw/Main.java": JAVA, "hw/lib/Helper.java": JAVA_PART}),
                "bob/hw.zip": zipped({"hw/Main.java": JAVA}),
                "bob/report.pdf": "",
            },
            {"ann": ["Main.java", "lib/Helper.java"], "bob": ["Main.java", "report.pdf"]},
        ),
        ({"Main.java": JAVA, "Helper.java": JAVA_PART}, {"class": ["Helper.java", "Main.java"]}),
        ({"Game.java": JAVA, "Helper.java": JAVA_PART}, {"class": ["Game.java", "Helper.java"]}),
        ({"game.rb": "require './clue'", "clue.rb": ""}, {"class": ["clue.rb", "game.rb"]}),
        ({"Cargo.toml": "", "src/main.rs": ""}, {"class": ["Cargo.toml", "src/main.rs"]}),
        (
            {"ann/pom.xml": "", "ann/src/A.java": JAVA, "ann/src/B.java": JAVA},
            {"ann": ["pom.xml", "src/A.java", "src/B.java"]},
        ),
    ],
)
def test_other_languages(hand_in, files, students):
    folder = hand_in(files)
    found = Found(folder, wanted=(), any_language=True)
    assert {name: list(files) for name, files in found.files.items()} == students
    for name, work in found.items():
        code = [file for file in students[name] if not file.endswith((".pdf", ".toml", ".xml"))]
        assert (work.sources, work.notes, list(work.foreign_code)) == ((), (), code)
    with pytest.raises(BadFile, match="the option run for marking"):
        Found(folder, wanted=())


def test_zips_are_unpacked_under_the_scratch_folder(hand_in, tmp_path):
    folder = hand_in({"a.zip": zipped({"hw.py": WORK})})
    (scratch := tmp_path / "scratch").mkdir()
    with find_submissions([str(folder)], WANTED, scratch=scratch) as ([submission], _):
        assert submission.files[0][1].is_relative_to(scratch.resolve())
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("given", ["", "a.zip"])
def test_a_full_disk_is_no_students_fault(hand_in, monkeypatch, given):
    def fill_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = hand_in({"a.zip": zipped({"hw.py": WORK}), "b.py": WORK})
    monkeypatch.setattr(shutil, "copyfileobj", fill_disk)
    with pytest.raises(OSError) as raised:
        Found(folder / given)
    assert raised.value.errno == errno.ENOSPC
