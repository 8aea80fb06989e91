"""`pysolve serve`: a local page on which to edit the rules, play, and see the verdict change.

The page keeps all that is typed, and sends it with each question. The server keeps none of it.
"""
