class PublishError(Exception):
    """The site was not built. The message says why, and what to do."""
