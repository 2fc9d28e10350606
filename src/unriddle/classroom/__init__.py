"""Reference functions under the names that course exercises use, and ranking students' solvers."""
