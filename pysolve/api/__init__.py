"""The verbs, as Python functions and as the command line drives them."""
