"""The `nwod` command, and the reader's folder."""

from nwod.cli.commands import main

__all__ = ["main"]
