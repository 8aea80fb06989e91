"""Compiles one step of any rules into a Boolean circuit, and runs it on many states at once.

Once the state and the action are fixed, a step leaves nothing to search: every atom is a function
of the state. `grounding` gets the ground rules, `ordering` finds their guesses and sorts the rest,
`actions` lists the combinations of those guesses, `grouping` and `packing` lay a state out in bits,
`folding` turns the rules into `gates`, `compiler` joins these stages, and `running` is the kernel.
"""
