"""The error that every interface shows to its user as it is."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and says what to do next."""

    status = 400

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from another process, whatever a subclass's constructor takes."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[UserError], args: tuple[object, ...]) -> UserError:
    return kind.__new__(kind, *args)


class NotFoundError(UserError):
    """The thing asked for does not exist, or is not this user's to know of."""

    status = 404
