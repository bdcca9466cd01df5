"""Writes the Python functions, the R functions with their help, and the option reference, from the core's own options.

python scripts/generate_interfaces.py build/setsift [--check]
"""

import subprocess
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parent.parent
NOTICE = "Written by scripts/generate_interfaces.py from the core's options. Run `make generate`; do not edit."

# The arguments that may be given by position.
LEADING = {
    "rank": "expression pheno sets",
    "prerank": "ranks sets",
    "ora": "genes universe sets",
    "score": "expression sets",
    "normalize": "expression pheno",
    "models": "expression sets",
    "simulate": "expression sets",
    "classify": "expression pheno sets",
    "train": "expression pheno sets",
    "predict": "model expression",
    "compare": "datasets sets",
    "merge": "shards",
    "report": "folder",
    "plot": "folder set",
}

# What an input may be besides a file: its Python type, and the words for Python and for R.
OBJECTS = {
    "expression": (
        "Expression",
        "a data frame, array or AnnData",
        "a matrix, data frame, ExpressionSet or SummarizedExperiment",
    ),
    "pheno": (
        "Pheno",
        "a data frame, labels, or a column of `obs`",
        "a data frame, labels, or a column of the object's own",
    ),
    "sets": ("Sets", "a dictionary of genes", "a named list of genes"),
    "ranks": ("Ranks", "a series or data frame", "a named vector or data frame"),
    "genes": ("Genes", "the names", "the names"),
    "universe": ("Genes", "the names", "the names"),
    "gene_map": ("GeneMap", "a dictionary", "a named vector"),
    "model": ("Model", "the result of `train`", "the result of sift_train"),
    "models": ("Models", "the result of `models`", "the result of sift_models"),
    "datasets": ("Datasets", "a dictionary of (expression, pheno)", "a named list of list(expression, pheno)"),
}


@dataclass
class Option:
    flag: str
    help: str
    kind: str
    value: str
    default: str
    group: str = ""

    @property
    def name(self) -> str:
        return self.flag.replace("-", "_")

    def sentence(self, language: int | None = None) -> str:
        choices = f" One of {self.value.removesuffix(',...').replace('|', ', ')}." if self.value.islower() else ""
        given = f" Or {OBJECTS[self.name][language]}." if language and self.name in OBJECTS and self.group else ""
        return f"{self.help.removesuffix('.')}.{given}{choices if language else ''}" + (
            f" Default: {self.default}." if self.default else ""
        )

    def python_type(self) -> str:
        if self.name in OBJECTS and self.group:
            return OBJECTS[self.name][0]
        single = {"N": "int", "X": "float", "N|auto": "int | str", "auto|estimate|X": "float | str", "DIR": "File"}
        one = "bool" if self.kind == "flag" else single.get(self.value.removesuffix(",..."), "str")
        return f"{one} | Sequence[{one}]" if self.kind in ("repeated", "positional") else one


@dataclass
class Command:
    name: str
    help: str
    options: list[Option] = field(default_factory=list)

    def arguments(self, *extra: Option) -> tuple[list[Option], list[Option]]:
        """The leading ones and the rest. `extra` says how to read an expression object."""
        by_name = {option.name: option for option in self.options}
        leading = [by_name.pop(name) for name in LEADING[self.name].split()]
        return leading, [*by_name.values(), *(extra if "expression" in LEADING[self.name] else ())]


def read_commands(program: str) -> list[Command]:
    commands: list[Command] = []
    for line in subprocess.run([program, "--describe"], capture_output=True, text=True, check=True).stdout.splitlines():
        command, flag, *rest = line.split("\t")
        if flag:
            commands[-1].options.append(Option(flag, *rest))
        else:
            commands.append(Command(command, rest[0]))
    return commands


def wrap(text: str, indent: str = "", hanging: str = "") -> str:
    return textwrap.fill(text, 120, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False)


def python_function(command: Command) -> str:
    leading, rest = command.arguments(
        Option("layer", "The layer of an AnnData to use, in place of `X`", "single", "NAME", ""),
        Option("genes", "The names of an array's rows", "repeated", "NAME", ""),
        Option("samples", "The names of an array's columns", "repeated", "NAME", ""),
    )
    lines = [f"    {option.name}: {option.python_type()} | None = None," for option in leading + rest]
    lines[len(leading) : len(leading)] = ["    *,"] if rest else []
    described = [wrap(f"{option.name}: {option.sentence(1)}", " " * 8, " " * 4) for option in leading + rest]
    docstring = [f'    """{command.help}.', "", "    Args:", *described, '    """']
    return "\n".join(
        [f"def {command.name}(", *lines, ") -> Result:", *docstring, f'    return run("{command.name}", locals())\n']
    )


def python_module(commands: list[Command]) -> str:
    names = sorted({"File", *(entry[0] for entry in OBJECTS.values())})
    imports = f"from ._inputs import {', '.join(names)}, run\nfrom ._result import Result\n"
    head = f"# {NOTICE}\nfrom __future__ import annotations\n\nfrom collections.abc import Sequence\n\n{imports}"
    return "\n\n".join([head, *map(python_function, commands)])


def r_arguments(command: Command) -> list[Option]:
    leading, rest = command.arguments(
        Option("assay", "The assay of a Bioconductor object to use. Default: the first", "single", "NAME", "")
    )
    return leading + rest


def r_signature(command: Command, opening: str, width: int) -> str:
    text = opening + ", ".join(f"{option.name}\0=\0NULL" for option in r_arguments(command)) + ")"
    return textwrap.fill(text, width, subsequent_indent=" " * len(opening)).replace("\0", " ")


def r_function(command: Command) -> str:
    signature = r_signature(command, f"sift_{command.name} <- function(", 116)
    return f'{signature} {{\n  run_command("{command.name}", as.list(environment()))\n}}\n'


def r_help(command: Command) -> str:
    name = f"sift_{command.name}"
    items = [
        wrap(f"\\item{{{option.name}}}{{{option.sentence(2)}}}".replace("%", "\\%")) for option in r_arguments(command)
    ]
    parts = {
        "name": name,
        "alias": name,
        "title": command.help,
        "description": f"Runs \\command{{setsift {command.name}}}. A \\code{{NULL}} argument takes its default.",
        "usage": f"\n{r_signature(command, name + '(', 88)}\n",
        "arguments": "\n".join(["", *items, ""]),
        "value": "A \\code{\\link{sift_result}}.",
        "seealso": "\\code{\\link{sift_example}}",
    }
    return f"% {NOTICE}\n" + "".join(f"\\{key}{{{text}}}\n" for key, text in parts.items())


def reference(commands: list[Command]) -> str:
    """Each option once, with the commands that take it."""
    users: dict[tuple[str, str, str], list[str]] = {}
    for command in commands:
        for option in command.options:
            usage = option.value if option.kind == "positional" else f"--{option.flag} {option.value}".strip()
            users.setdefault((option.group, usage, option.sentence()), []).append(command.name)
    lines = [f"<!-- {NOTICE} -->", "# Commands and options", "", "| Command | What it does |", "|---|---|"]
    lines += [f"| `{command.name}` | {command.help} |" for command in commands]
    for group in dict.fromkeys(key[0] for key in users):
        lines += ["", f"## {group}", "", "| Option | Meaning | Commands |", "|---|---|---|"]
        for (own, usage, sentence), names in users.items():
            if own == group:
                lacking = [command.name for command in commands if command.name not in names]
                cells = [
                    f"`{usage}`",
                    sentence.replace("*", "\\*"),
                    ", ".join(names) if len(lacking) > 1 else " but ".join(["all", *lacking]),
                ]
                lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def main() -> None:
    commands = read_commands(sys.argv[1])
    files = {
        "python/setsift/_commands.py": python_module(commands),
        "r/R/commands.R": "\n".join([f"# {NOTICE}\n", *map(r_function, commands)]),
        "docs/options.md": reference(commands),
        **{f"r/man/sift_{command.name}.Rd": r_help(command) for command in commands},
    }
    stale = [name for name, text in files.items() if not (ROOT / name).exists() or (ROOT / name).read_text() != text]
    if "--check" in sys.argv and stale:
        sys.exit(f"out of date; run `make generate`: {', '.join(stale)}")
    for name in stale:
        (ROOT / name).write_text(files[name])


if __name__ == "__main__":
    main()
