"""The one error that users are meant to see."""


class InputError(ValueError):
    """A file, a setting or a request can't be used. The message is one line: what is wrong, and what to do."""
