"""Writes students' reports in the forms that other systems import.

`gradebook` fills in a teacher's export from Canvas or Moodle, `gradescope` gives an autograder's
results, and `junit` gives the XML that CI services show.
"""
