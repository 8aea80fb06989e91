"""Compiles one step of any rules into a Boolean circuit, and runs it on many states at once.

Once the state and the action are fixed, an ordinary step leaves nothing to search: every atom is
a function of the state. `grounding` gets the ground rules, `ordering` checks and sorts them,
`folding` turns them into `gates`, `compiler` joins these stages, and `running` is the kernel.
"""
