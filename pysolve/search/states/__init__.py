"""The state space: the moves from given states, as the loaded rules have them."""
