"""Turns Python's objects into the core's. No default or check lives here."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from ._core import Input, InputError
from ._result import Result, SetsiftNote, SetsiftWarning


@runtime_checkable
class AnnData(Protocol):
    """What setsift uses of an `anndata.AnnData`."""

    X: Any
    obs: pd.DataFrame
    var: pd.DataFrame
    layers: Any


File: TypeAlias = str | os.PathLike[str]
Files: TypeAlias = File | Sequence[File]
Expression: TypeAlias = Files | pd.DataFrame | NDArray[Any] | AnnData
Pheno: TypeAlias = "File | pd.DataFrame | pd.Series[Any] | Mapping[str, Any] | Sequence[Any] | NDArray[Any]"
Sets: TypeAlias = Files | Mapping[str, Iterable[Any]]
Ranks: TypeAlias = "File | pd.DataFrame | pd.Series[Any] | Mapping[str, float]"
Genes: TypeAlias = File | Iterable[Any]
GeneMap: TypeAlias = "File | Mapping[str, str] | pd.Series[Any]"
Model: TypeAlias = File | Result
Models: TypeAlias = File | pd.DataFrame | Result
Datasets: TypeAlias = File | Mapping[str, tuple[Expression, Pheno]]


def _text(value: Any) -> str:
    if type(value) is str:
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if pd.isna(value):
        return ""
    return str(int(value)) if isinstance(value, float | np.floating) and value.is_integer() else str(value)


def _texts(values: Any) -> list[str]:
    items = values.tolist() if hasattr(values, "tolist") else list(values)
    return items if set(map(type, items)) == {str} else [_text(value) for value in items]


def _columns(frame: pd.DataFrame) -> list[tuple[str, list[str]]]:
    return [(_text(name), _texts(values)) for name, values in frame.items()]


def _is_numbered(index: "pd.Index[Any]") -> bool:
    return isinstance(index, pd.RangeIndex)


def numbered(count: int) -> list[str]:
    """Names that sort as their positions do."""
    return [f"S{i:0{len(str(count))}}" for i in range(1, count + 1)]


def _readable(values: Any) -> NDArray[Any]:
    """The array itself, if the core can read its type."""
    array = np.asarray(values)
    return array if array.dtype in (np.float64, np.float32, np.int64, np.int32) else array.astype(np.float64)


def _values(values: Any, genes: list[str], samples: list[str], other_names: list[tuple[str, list[str]]]) -> Input:
    if not hasattr(values, "tocsr"):
        return Input.dense_matrix(_readable(values), genes, samples, other_names)
    sparse = values if values.format in ("csr", "csc") else values.tocsr()
    if sparse.shape != (len(genes), len(samples)):
        raise InputError(f"the matrix is {sparse.shape}, but there are {len(genes)} genes and {len(samples)} samples")
    data, indices = np.ascontiguousarray(_readable(sparse.data)), np.ascontiguousarray(sparse.indices)
    return Input.sparse_matrix(
        data, indices, sparse.indptr.tolist(), sparse.format == "csr", genes, samples, other_names
    )


def _frame(frame: pd.DataFrame) -> Input:
    """Text columns are other names for the rows; the first is the name, if the rows are only numbered."""
    numeric = np.array([dtype.kind in "fiu" for dtype in frame.dtypes], dtype=bool)
    texts = [] if numeric.all() else _columns(frame.loc[:, ~numeric])
    numbers = frame if numeric.all() else frame.loc[:, numeric]
    rows = texts.pop(0)[1] if texts and _is_numbered(frame.index) else _texts(frame.index)
    values = numbers.to_numpy()
    if values.dtype == object:  # Nullable columns.
        values = numbers.to_numpy(dtype=float, na_value=np.nan)
    return _values(values, rows, _texts(numbers.columns), texts)


def _expression(value: Any, layer: str | None = None, genes: Any = None, samples: Any = None) -> Input:
    if isinstance(value, pd.DataFrame):
        return _frame(value)
    if isinstance(value, AnnData):
        values = value.X if layer is None else value.layers[layer]
        values = values.to_memory() if hasattr(values, "to_memory") else values
        values = values if hasattr(values, "tocsr") else np.asarray(values)
        other_names = _columns(value.var.select_dtypes(exclude=["number", "bool"]))
        return _values(values.T, _texts(value.var.index), _texts(value.obs.index), other_names)
    if genes is None or len(np.shape(value)) != 2:
        raise InputError("an array must be genes by samples, with its genes named in `genes`")
    return _values(value, _texts(genes), numbered(np.shape(value)[1]) if samples is None else _texts(samples), [])


def _sheet(value: Any, by_position: bool = False) -> Input:
    """Joined by name where there are names, and otherwise by position."""
    if isinstance(value, pd.DataFrame):
        index = [] if _is_numbered(value.index) or by_position else [("", _texts(value.index))]
        return Input.sheet(index + _columns(value), by_position or (not index and value.shape[1] == 1))
    series = value if isinstance(value, pd.Series) else pd.Series(value)
    return _sheet(series.to_frame("class" if series.name is None else series.name), by_position)


def _sets(sets: Mapping[Any, Any]) -> Input:
    try:  # Lists of text, the usual case, need no pass in Python.
        return Input.gene_sets(list(sets.items()))
    except TypeError:
        return Input.gene_sets([(_text(name), _texts(genes)) for name, genes in sets.items()])


def _lacks_sample_names(expression: Any, samples: Any = None) -> bool:
    return hasattr(expression, "shape") and not isinstance(expression, pd.DataFrame | AnnData) and samples is None


def _is_file(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _are_files(value: Any) -> bool:
    return _is_file(value) or (isinstance(value, list | tuple) and all(map(_is_file, value)))


def _object(option: str, value: Any, arguments: Mapping[str, Any]) -> Input | None:
    """The input in memory, or None if the option is to be passed as text."""
    if _is_file(value) and not (option == "model" and str(value).startswith("{")):
        return None
    match option:
        case "expression" if not _are_files(value):
            return _expression(value, arguments["layer"], arguments["genes"], arguments["samples"])
        case "pheno":
            return _sheet(value, _lacks_sample_names(arguments["expression"], arguments["samples"]))
        case "sets" if isinstance(value, Mapping):
            return _sets(value)
        case "ranks":
            return _frame(value if isinstance(value, pd.DataFrame) else pd.Series(value).to_frame("the given scores"))
        case "genes" | "universe":
            return Input.names(_texts(value))
        case "gene_map":
            pairs = list(value.items())
            return Input.gene_map(_texts(key for key, _ in pairs), _texts(gene for _, gene in pairs))
        case "model":
            return Input.text(value.model if isinstance(value, Result) else value)
        case "models":
            return Input.sheet(_columns(value.models if isinstance(value, Result) else value), False)
        case "datasets":
            matrices = [_expression(expression) for expression, _ in value.values()]
            return Input.datasets(_texts(value), matrices, [_sheet(pheno) for _, pheno in value.values()])
    return None


def _words(value: Any) -> list[str]:
    if isinstance(value, bool | np.bool_):
        return ["true" if value else "false"]
    return [_text(value)] if _is_file(value) or not isinstance(value, Iterable) else _texts(value)


def call(command: str, arguments: dict[str, Any]) -> Result:
    """Runs a command on a function's arguments, and says nothing."""
    given = dict(arguments)
    if "expression" in given:
        if "pheno" in given and isinstance(given["expression"], AnnData):
            # The phenotype is in `obs`, where a name may stand for the outcome.
            obs = given["expression"].obs
            if isinstance(column := given["pheno"], str) and column in obs:
                given |= {"outcome": column, "pheno": None} if "outcome" in given else {"pheno": obs[[column]]}
            if given["pheno"] is None and (command not in ("normalize", "score") or given.get("outcome")):
                given["pheno"] = obs
        for name in ("layer", "genes", "samples"):
            del given[name]
    words, inputs = {}, {}
    for name, value in given.items():
        if value is None:
            continue
        if (converted := _object(name, value, arguments)) is not None:
            inputs[name.replace("_", "-")] = converted
        else:
            words[name.replace("_", "-")] = _words(value)
    return Result(_core.run(command, words, inputs))


def run(command: str, arguments: dict[str, Any]) -> Result:
    """The same, with notes and warnings raised as Python's warnings."""
    result = call(command, arguments)
    for category, messages in ((SetsiftNote, result.notes), (SetsiftWarning, result.warnings)):
        for message in messages:
            warnings.warn(message, category, stacklevel=3)
    return result
