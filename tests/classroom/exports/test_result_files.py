"""Gradescope's results, JUnit XML, and CSV for Excel."""

import io
import json
from contextlib import redirect_stdout

import pytest
from junitparser import Error, Failure, JUnitXml

from unriddle.classroom._exports.gradescope import gradescope_results
from unriddle.classroom._exports.junit import junit_xml
from unriddle.cli.output import print_csv
from unriddle.views.marking import Example, Fault, Report, Verdict

VERDICTS = [
    Verdict("a", "pass"),
    Verdict("b", "fail", (Fault(example=Example((1,), 2, "<b>")),)),
    Verdict("c", "error", (Fault(error="line 3: NameError"),)),
    Verdict("d", "missing"),
]
ZOE = Report("Zoë", VERDICTS, ["It prints."], "7", {"a": 2.5, "d": 0}, similar=("Bo",))
B_FAILS = "b fails.\n  Call:     b(1)\n  Expected: 2\n  Got:      '<b>'"


def test_gradescope_has_a_test_for_each_function_and_names_no_classmate():
    keys = ("name", "score", "max_score", "status", "output")
    tests = [
        ("a", 2.5, 2.5, "passed", "a passes."),
        ("b", 0, 1, "failed", B_FAILS),
        ("c", 0, 1, "failed", "c has an error.\n  line 3: NameError"),
        ("d", 0, 0, "failed", "d is missing."),
    ]
    assert json.loads(json.dumps(gradescope_results(ZOE))) == {
        "score": 2.5,
        "output": "Note: It prints.",
        "output_format": "text",
        "test_output_format": "text",
        "tests": [dict(zip(keys, test, strict=True)) for test in tests],
    }


def read_junit(reports):
    return JUnitXml.fromstring(junit_xml(reports).encode("ascii"))


def test_junit_has_a_suite_for_each_student():
    document = read_junit([ZOE, Report("Al", VERDICTS[:1], [])])
    assert (document.tests, document.failures, document.errors) == (5, 2, 1)
    zoe, al = document
    assert (zoe.name, zoe.tests, zoe.failures, zoe.errors) == ("Zoë", 4, 2, 1)
    properties = [{each.name: each.value for each in suite.properties()} for suite in (zoe, al)]
    assert properties == [
        {"id": "7", "score": "2.5", "out_of": "4.5"},
        {"score": "1", "out_of": "1"},
    ]
    results = {case.name: [(type(each), each.message) for each in case.result] for case in zoe}
    assert results == {
        "a": [],
        "b": [(Failure, "b(1) gave '<b>'; expected 2")],
        "c": [(Error, "line 3: NameError")],
        "d": [(Failure, "d is missing.")],
    }
    assert list(zoe)[1].result[0].text == B_FAILS


def test_junit_is_well_formed_with_any_text():
    text, shown = '\0\x1b\ud800\uffff]]>&"😀', '\\x00\\x1b\\ud800\\uffff]]>&"😀'
    every_character = "".join(map(chr, range(0x11000)))
    [suite] = read_junit(
        [Report(text, [Verdict(text, "error", (Fault(error=text),))], [every_character])]
    )
    [case] = suite
    assert (suite.name, case.name, case.result[0].message) == (shown, shown, shown)


@pytest.mark.parametrize(
    ("encoding", "is_terminal", "for_excel", "expected"),
    [
        ("UTF8", False, True, b"\xef\xbb\xbfZo\xc3\xab,1\n"),
        ("utf-8-sig", False, True, b"\xef\xbb\xbfZo\xc3\xab,1\n"),
        ("utf-8", False, False, b"Zo\xc3\xab,1\n"),
        ("utf-8", True, True, b"Zo\xc3\xab,1\n"),
        ("cp1252", False, True, b"Zo\xeb,1\n"),
    ],
)
def test_only_a_utf8_file_for_excel_has_a_byte_order_mark(
    encoding, is_terminal, for_excel, expected
):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="", write_through=True)
    stream.isatty = lambda: is_terminal
    with redirect_stdout(stream):
        print_csv([["Zoë", 1]], for_excel=for_excel)
    assert stream.buffer.getvalue() == expected


def test_a_stream_with_no_encoding_gets_no_byte_order_mark():
    with redirect_stdout(io.StringIO()) as stream:
        print_csv([["Zoë", 1]], for_excel=True)
    assert stream.getvalue() == "Zoë,1\n"
