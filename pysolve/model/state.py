"""A state, in its two forms."""

from collections.abc import Mapping
from typing import Any

StateView = Any
"""A state as users see it: hashable nested tuples, in a form that the family chooses."""

Values = Mapping[str, str]
"""A state as the rules see it: the value term of each variable term of `holds/3`."""
