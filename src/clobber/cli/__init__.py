"""The command line."""

COMPLETING = "_CLOBBER_COMPLETE"
"""The environment variable by which a shell asks for completions."""
