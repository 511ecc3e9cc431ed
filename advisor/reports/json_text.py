"""Strict JSON, with null for any figure that does not exist."""

import json
from datetime import datetime


def to_json(content: object) -> str:
    return json.dumps(
        json.loads(json.dumps(content, default=datetime.isoformat), parse_constant=lambda _: None), indent=2
    )
