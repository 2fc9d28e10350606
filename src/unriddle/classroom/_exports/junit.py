"""Writes reports as JUnit XML, with a suite for each student and a case for each function."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from unriddle.util.terminal import escape_controls
from unriddle.views.marking import Report, Verdict

# A missing function is not "skipped", because CI services show that as a success.
_PROBLEM_TAGS = {"fail": "failure", "missing": "failure", "error": "error"}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


def junit_xml(reports: Sequence[Report]) -> str:
    """Return the XML document, which ends with a line break.

    It is all ASCII, so that it stays right in whatever encoding standard output has.
    """
    root = Element("testsuites", name="unriddle")
    for report in reports:
        _add_suite(root, report)
    _set_counts(root)
    indent(root)
    return f"{_DECLARATION}\n{tostring(root, encoding='us-ascii').decode()}\n"


def _add_suite(root: Element, report: Report) -> None:
    suite = _add(root, "testsuite", name=report.name)
    properties = _add(suite, "properties")
    for name, value in [("id", report.id), ("score", report.score), ("out_of", report.out_of)]:
        if value is not None:
            _add(properties, "property", name=name, value=str(value))
    for verdict in report.verdicts:
        _add_case(suite, report.name, verdict)
    if report.notes:
        _add(suite, "system-out", "\n".join(f"Note: {note}" for note in report.notes))
    _set_counts(suite)


def _add_case(suite: Element, student: str, verdict: Verdict) -> None:
    case = _add(suite, "testcase", name=verdict.function, classname=student)
    if not verdict:
        summaries = (fault.summary(verdict.function) for fault in verdict.faults)
        message = " ".join(summaries) or verdict.headline
        tag = _PROBLEM_TAGS[verdict.status]
        _add(case, tag, repr(verdict), message=message, type=verdict.status)


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """Add an element, spelling out the control characters and surrogates that XML cannot hold."""
    escaped = {name: escape_controls(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, escaped)
    element.text = escape_controls(text)
    return element


def _set_counts(element: Element) -> None:
    """Record on an element how many cases it holds, and how many of them went wrong."""
    for attribute, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
