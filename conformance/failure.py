"""The one kind of error that is reported without a traceback."""


class Failure(Exception):
    """Something could not be done, for a reason that is worded for the user."""
