"""What each transport is given. Secrets are left out of the repr."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class RobotSettings:
    id: str
    secret: str = field(repr=False)
    name: str
    """What groups call it. Empty if it was not given."""
    url: str


@dataclass(frozen=True)
class AppSettings:
    corp: str
    agent: int
    secret: str = field(repr=False)
    token: str = field(repr=False)
    aes_key: str = field(repr=False)
    url: str
