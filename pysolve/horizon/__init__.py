"""The horizon loop, and all that is built on unrolling the rules step by step."""
