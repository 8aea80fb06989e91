"""What each verb does.

`runner` is the caller's side: it hands one of the `jobs` to a solver process. The module that is
named after the job is that process's side.
"""
