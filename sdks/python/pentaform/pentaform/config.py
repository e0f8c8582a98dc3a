"""The stack's settings, from `pentaform.<stack>.toml`.

A `get` function gives its default for a setting that is unset, and a `require` function fails.
"""

import json
import math
from collections.abc import Callable
from typing import Any, TypeVar, overload

from . import _session
from ._output import Output
from ._shapes import SCALARS
from ._stack import text

__all__ = [
    "ConfigError",
    "get",
    "get_bool",
    "get_float",
    "get_int",
    "get_object",
    "get_secret",
    "require",
    "require_bool",
    "require_float",
    "require_int",
    "require_object",
    "require_secret",
]

T = TypeVar("T")


class ConfigError(Exception):
    """A setting is missing, is of the wrong type, or is secret and was read as plain."""


def _is_set(key: str) -> bool:
    session = _session.current()
    return key in session.config or key in session.secret_config


def _check_set(key: str, advice: str = "set it in {file}") -> None:
    if not _is_set(key):
        file = f"pentaform.{_session.current().stack}.toml"
        raise ConfigError(f"the setting {key!r} is required: {advice.format(file=file)}")


def _parse(key: str, expected: str, parse: Callable[[str], T]) -> T:
    setting = require(key)
    try:
        return parse(setting)
    except (ValueError, KeyError):
        raise ConfigError(f"the setting {key!r} must be {expected}, not {setting!r}") from None


def _finite(setting: str) -> float:
    number = float(setting)
    if not math.isfinite(number):
        raise ValueError
    return number


def require(key: str) -> str:
    """A setting as text."""
    _check_set(key)
    session = _session.current()
    if key in session.secret_config:
        raise ConfigError(f"the setting {key!r} is secret: read it with require_secret")
    return session.config[key]


def require_int(key: str) -> int:
    """A setting as an integer."""
    return _parse(key, "an integer", int)


def require_float(key: str) -> float:
    """A setting as a number."""
    return _parse(key, "a number", _finite)


def require_bool(key: str) -> bool:
    """A setting that is `true` or `false`."""
    return _parse(key, "true or false", {"true": True, "false": False}.__getitem__)


def require_object(key: str) -> Any:
    """A structured setting, as dictionaries and lists."""
    return _parse(key, "a table, an array or JSON text", json.loads)


def require_secret(key: str) -> Output[str]:
    """A setting, secret or not, as a secret output."""
    _check_set(key, "seal it in {file} with `pentaform config set --secret`")
    return _secret(key)


@overload
def get(key: str) -> str | None: ...
@overload
def get(key: str, default: T) -> str | T: ...
def get(key: str, default: object = None) -> object:
    """A setting as text."""
    return require(key) if _is_set(key) else default


@overload
def get_int(key: str) -> int | None: ...
@overload
def get_int(key: str, default: T) -> int | T: ...
def get_int(key: str, default: object = None) -> object:
    """A setting as an integer."""
    return require_int(key) if _is_set(key) else default


@overload
def get_float(key: str) -> float | None: ...
@overload
def get_float(key: str, default: T) -> float | T: ...
def get_float(key: str, default: object = None) -> object:
    """A setting as a number."""
    return require_float(key) if _is_set(key) else default


@overload
def get_bool(key: str) -> bool | None: ...
@overload
def get_bool(key: str, default: T) -> bool | T: ...
def get_bool(key: str, default: object = None) -> object:
    """A setting that is `true` or `false`."""
    return require_bool(key) if _is_set(key) else default


def get_object(key: str, default: object = None) -> Any:
    """A structured setting, as dictionaries and lists."""
    return require_object(key) if _is_set(key) else default


def get_secret(key: str) -> Output[str | None]:
    """A setting, secret or not, as a secret output that is absent if it is unset."""
    return _secret(key)


def _secret(key: str) -> Output[Any]:
    session = _session.current()
    setting = session.node("config", key=text("key", key))
    return Output(session.node("secret", of={"node": setting}), SCALARS[str])
