"""A case line, as far as the peers need it."""

from dataclasses import dataclass

# Unaligned rows, as half of twinop's padded layouts have.
PADDING = 5


@dataclass
class Case:
    line: str

    def __post_init__(self) -> None:
        self.op, *words = self.line.split()
        self.settings = dict(word.split("=", 1) for word in words)

    def text(self, key: str, default: str = "") -> str:
        return self.settings.get(key, default)

    def integer(self, key: str, default: int = 0) -> int:
        return int(self.settings.get(key, default))

    def integers(self, key: str, *default: int) -> list[int]:
        return [int(item) for item in self.text(key).split(",") if item] or list(default)

    def reals(self, key: str) -> list[float]:
        return [float(item) for item in self.text(key).split(",")]

    def of(self, tensor: str, key: str) -> str:
        return self.text(f"{tensor}.{key}", self.text(key))

    def shape(self, tensor: str) -> list[int]:
        text = self.of(tensor, "shape")
        return [] if text == "scalar" else [int(length) for length in text.split("x")]

    @property
    def dtype(self) -> str:
        return self.of("a" if "a.dtype" in self.settings else "x", "dtype")

    @property
    def title(self) -> str:
        return " ".join(word for word in self.line.split() if word not in ("seed=0", "gen=1"))
