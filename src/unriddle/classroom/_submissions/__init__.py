"""Turns the paths that a teacher gives into each student's code, as text. Nothing is run here.

`finding` is the way in, and `model` defines what it returns. A student's process imports `model`
and must start fast, so this file imports nothing.

    course_sites, site_records, upload_times    whose each file of a course site's export is
    layout, programs                            whether other files are one student's or a class's
    own_work, neighbours                        which files make up a submission, and in what order
    folders, archives, paths, reading           what is on disk
"""
