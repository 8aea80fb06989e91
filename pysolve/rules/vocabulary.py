"""The predicates and constants that mean something to the driver. See docs/rules.md."""

HOLDS, OCCURS, COST, QUERY = ("holds", 3), ("occurs", 2), ("cost", 3), ("query", 1)
INIT, GOAL, ACTION = ("init", 2), ("goal", 2), ("action", 1)
ESTIMATE = ("estimate", 3)
LOOK_AT = ("look_at", 3)
DOUBT = ("doubtful_setting", 2)
EFFECTS = ("becomes", 3), ("instead", 3)
VOCABULARY = {HOLDS, OCCURS, COST, QUERY, INIT, GOAL, ACTION, DOUBT, ESTIMATE, *EFFECTS}
LOOP_CONSTANTS = {"imin", "imax", "istop"}

LARGEST_AMOUNT = 999_999


def counted_amount(amount: str) -> int:
    """Only a whole number from 1 to `LARGEST_AMOUNT` counts toward an estimate."""
    return int(amount) if amount.isdecimal() and int(amount) <= LARGEST_AMOUNT else 0
