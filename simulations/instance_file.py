"""An instance from a user's Python file, which is run as code."""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import isfunction
from pathlib import Path
from traceback import extract_tb

from constants.errors import BadInput
from simulations.instance import Instance
from simulations.instances import Recipe


def load_recipe(path: Path) -> Instance | Recipe:
    """The file's `instance`: an Instance, or a function of `size` and its own parameters that gives one."""
    path = path.expanduser()
    if not path.is_file():
        raise BadInput(f"cannot read {path}: there is no such file")
    with _blaming(path):
        found = runpy.run_path(str(path)).get("instance")
    if isinstance(found, Instance):
        return found
    if not isfunction(found):
        raise BadInput(f"{path} must define `instance`: an Instance, or a function that returns one")
    return _blaming(path)(found)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Whatever the user's code raises is theirs to fix, so it is reported with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else str(path)
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        raise BadInput(f"{where}: {cause}") from error
