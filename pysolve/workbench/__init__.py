"""`pysolve serve`: a local page on which to edit the rules, play, and see the verdict change.

The page keeps all that is typed, and sends it with each question. The server keeps none of it.

After each change the page first asks what is loaded, and gets a revision: a digest of those files
on disk. Every other question names that revision, and is refused if the disk has moved on. So all
that the page shows comes from one set of rules. A new thing to show is one more of the `KINDS` in
`answers.py`, and one more of the `parts` in `templates/main.js`.
"""
