"""Water sort and ball sort."""
