"""Evidence, the ledger that checks and keeps it, and the verdict that follows from it."""
