"""beartype, applied only to the functions that are called, and once to a closure however often it is made."""

from beartype import beartype

_CHECKS = {}


def checked(function):
    """jaxtyping passes an empty function with the real one's signature, so one check serves every copy."""

    def check(*args, **kwargs):
        key = function.__module__, function.__qualname__, *function.__annotations__.items()
        if key not in _CHECKS:
            _CHECKS[key] = beartype(function)
        return _CHECKS[key](*args, **kwargs)

    return check
