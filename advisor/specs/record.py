"""The base of every record, and its way to and from YAML."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from advisor.specs.errors import AdvisorError

MAX_YAML_BYTES = 2_000_000


class Record(BaseModel):
    """Frozen, and strict about field names, so that a misspelt key is an error and not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, data: object, where: str) -> Self:
        """Validate data that a user wrote; `where` names its origin in the error."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            faults = [_fault(data, item) for item in error.errors()[:5]]
            raise AdvisorError(f"{where}: " + "; ".join(dict.fromkeys(faults))) from None

    def but(self, **changes: object) -> Self:
        """A validated copy with some fields changed."""
        return self.parse(dict(self) | changes, "Cannot use that value")


def _fault(data: Any, item: Any) -> str:
    steps = []
    for step in item["loc"]:
        if isinstance(data, list) and isinstance(step, int):
            data = data[step]
            steps.append(str(data.get("id", step + 1) if isinstance(data, dict) else step + 1))
        elif isinstance(data, dict):
            data = data.get(step)
            steps.append(str(step))
    message = {"extra_forbidden": "is not a known field", "missing": "is required"}.get(item["type"], item["msg"])
    return f"{' > '.join(steps)}: {message.removeprefix('Value error, ')}".removeprefix(": ")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads yes and no as words, since they are answers here, and refuses a key given twice."""

    def construct_word_or_bool(self, node: yaml.ScalarNode) -> bool | str:
        word = str(node.value)
        return {"true": True, "false": False}.get(word.lower(), word)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)  # type: ignore[no-any-return]


_Loader.add_constructor("tag:yaml.org,2002:bool", _Loader.construct_word_or_bool)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_YAML_BYTES:
            raise AdvisorError(f"{path} is larger than the {MAX_YAML_BYTES // 10**6} MB that a YAML file may be.")
        data = yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise AdvisorError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise AdvisorError(f"{path}, line {line}, is not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise AdvisorError(f"{path} is not YAML text. Save it as UTF-8.") from None
    if not isinstance(data, dict):
        raise AdvisorError(f"{path} should hold 'key: value' lines, starting with 'format: 1'.")
    return data


def require_format(data: dict[str, Any], version: int, path: Path) -> None:
    found = data.get("format")
    if found is None:
        raise AdvisorError(f"{path} does not say which format it is in. Add the line 'format: {version}'.")
    if found != version:
        raise AdvisorError(f"{path} is in format {found}, and this release reads format {version}. Upgrade advisor.")
