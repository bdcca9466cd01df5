#pragma once
#include <iosfwd>
#include <map>
#include <optional>

#include "setsift/classify.hpp"

// Commands by name, with options as text: what a front end needs so that it holds no default or check of its own.
namespace setsift {

struct OptionSpec {
    enum class Kind { flag, single, repeated };
    std::string name;
    std::string help;
    std::string group;
    Kind kind = Kind::single;
    std::string value_name;     ///< "FILE", "N", or the choices joined by "|".
    std::string default_value;  ///< Empty if there is none.
    bool positional = false;
};

struct CommandSpec {
    std::string name;
    std::string help;
    std::vector<OptionSpec> options;
};

std::vector<CommandSpec> commands();

/// Only the options that the user gave, without their dashes. A flag's value is "true".
using Arguments = std::map<std::string, std::vector<std::string>, std::less<>>;

/// Inputs that are already in memory, by the option that would otherwise name their file: a model is its text, and a
/// list of genes is its names.
using Object = std::variant<Expression, SampleSheet, GeneSets, GeneMap, std::vector<std::string>, std::string,
                            std::vector<Dataset>>;
using Objects = std::map<std::string, Object, std::less<>>;

struct Output {
    using Writer = std::function<void(std::ostream&)>;

    std::string command;
    std::string version;
    Arguments options;                                      ///< As resolved, with the defaults.
    std::map<std::string, std::string, std::less<>> facts;  ///< Such as the comparison, in words.
    std::string summary;                                    ///< A few readable lines.
    std::map<std::string, Table, std::less<>> tables;       ///< Each is saved as NAME.tsv.
    std::map<std::string, TableStream, std::less<>> long_tables;
    std::map<std::string, Writer, std::less<>> others;  ///< What is no table, by file name.
    Log log;
};

/// report.html, its figures and the files for other programs, by relative path. Empty if a run has no report.
using Report = std::map<std::string, std::string>;
Report make_report(const Output& run);

/// Runs a command and, if the arguments hold "out", saves its files there.
Output run_command(std::string_view name, const Arguments& arguments, Objects objects = {},
                   const std::function<bool(const Progress&)>& progress = {});

}  // namespace setsift
