"""What can be done with finished rolls."""

# Stored pickles look for it here.
from nwod.actions.compare import Contest

__all__ = ["Contest"]
