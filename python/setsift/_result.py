"""What a command returns."""

import html
from functools import cached_property
from pathlib import PurePosixPath

import pandas as pd

from ._core import Output


class SetsiftWarning(UserWarning):
    """Something about the input that could change the answer."""


class SetsiftNote(SetsiftWarning):
    """A decision that setsift made, such as which class is the reference."""


class Figure(str):
    """SVG text, which Jupyter draws."""

    def _repr_svg_(self) -> str:
        return str(self)


class Result:
    """A command's tables as data frames, by the names of their files: `results`, `genes`, `summary`, `skipped`."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self.notes = output.notes
        self.warnings = output.warnings

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_") or name not in self.table_names:
            raise AttributeError(f"there is no table {name!r}")
        columns = self._output.columns(name)
        table = pd.DataFrame({i: values for i, (_, values) in enumerate(columns)}, copy=False)
        table.columns = pd.Index([heading for heading, _ in columns])
        setattr(self, name, table)
        return table

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.table_names})

    @property
    def table_names(self) -> list[str]:
        """The attributes that are data frames."""
        return self._output.table_names

    @property
    def model(self) -> str:
        """After `train`, the text of model.json."""
        if "model.json" not in self._output.file_names:
            raise AttributeError("only train gives a model")
        return self._output.file("model.json")

    @cached_property
    def _report(self) -> dict[str, str]:
        return self._output.report() or {name: self._output.file(name) for name in self._output.file_names}

    @property
    def report(self) -> str:
        """The text of report.html, or empty if the command has none."""
        return self._report.get("report.html", "")

    @property
    def figures(self) -> dict[str, Figure]:
        """The report's figures, by name."""
        return {PurePosixPath(name).stem: Figure(svg) for name, svg in self._report.items() if name.endswith(".svg")}

    def __repr__(self) -> str:
        return self._output.summary

    def _repr_html_(self) -> str | None:
        if not self.report:
            return None
        style = "width:100%;height:80vh;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.report)}"></iframe>'
