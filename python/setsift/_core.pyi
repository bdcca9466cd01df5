from typing import Any

from numpy.typing import NDArray

_Columns = list[tuple[str, list[str]]]

version: str

class InputError(ValueError):
    """Bad usage or bad input. The message says where, what was found and what to do."""

class Input:
    @staticmethod
    def dense_matrix(values: NDArray[Any], rows: list[str], columns: list[str], other_names: _Columns, /) -> Input: ...
    @staticmethod
    def sparse_matrix(
        values: NDArray[Any],
        indices: NDArray[Any],
        starts: list[int],
        by_gene: bool,
        rows: list[str],
        columns: list[str],
        other_names: _Columns,
        /,
    ) -> Input: ...
    @staticmethod
    def sheet(columns: _Columns, by_position: bool, /) -> Input: ...
    @staticmethod
    def gene_sets(sets: _Columns, /) -> Input: ...
    @staticmethod
    def gene_map(identifiers: list[str], genes: list[str], /) -> Input: ...
    @staticmethod
    def names(names: list[str], /) -> Input: ...
    @staticmethod
    def text(text: str, /) -> Input: ...
    @staticmethod
    def datasets(names: list[str], matrices: list[Input], sheets: list[Input], /) -> Input: ...

class Output:
    command: str
    summary: str
    notes: list[str]
    warnings: list[str]
    table_names: list[str]
    file_names: list[str]
    def columns(self, table: str, /) -> list[tuple[str, Any]]: ...
    def file(self, name: str, /) -> str: ...
    def report(self) -> dict[str, str]: ...

def run(command: str, arguments: dict[str, list[str]], inputs: dict[str, Input], /) -> Output: ...
