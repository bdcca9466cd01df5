// Conversion only: arrays and lists in, tables out.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "setsift/command.hpp"
#include "setsift/error.hpp"

namespace nb = nanobind;

namespace setsift {
namespace {

using Names = std::vector<std::string>;
using Columns = std::vector<std::pair<std::string, Names>>;
using Array = nb::ndarray<nb::ro, nb::device::cpu>;

/// An input on its way to the core, which takes it over.
struct Input {
    Object object;
};

/// Calls `use` with the array's data under its own type, so that nothing is converted before the core's one copy.
template <class Use>
void with_data(const Array& array, Use use) {
    const auto attempt = [&]<class T>(T) {
        if (array.dtype() == nb::dtype<T>()) use(static_cast<const T*>(array.data()));
        return array.dtype() == nb::dtype<T>();
    };
    if (!attempt(double{}) && !attempt(float{}) && !attempt(std::int64_t{}) && !attempt(std::int32_t{}))
        throw nb::type_error("unsupported type of array");
}

std::vector<SampleSheet::Column> as_columns(Columns columns) {
    std::vector<SampleSheet::Column> converted;
    for (auto& [name, values] : columns) converted.push_back({name, std::move(values)});
    return converted;
}

Input dense_matrix(const Array& values, Names rows, Names columns, Columns other_names) {
    if (values.ndim() != 2 || values.shape(0) != rows.size() || values.shape(1) != columns.size()) {
        throw InputError("the matrix must have a row for each of its " + std::to_string(rows.size()) +
                         " gene names and a column for each of its " + std::to_string(columns.size()) +
                         " sample names");
    }
    Expression expression;
    with_data(values, [&](const auto* data) {
        expression.matrix.values = copy_strided(data, rows.size(), columns.size(), values.stride(0), values.stride(1));
    });
    expression.matrix.rows = std::move(rows);
    expression.matrix.columns = std::move(columns);
    expression.other_names = as_columns(std::move(other_names));
    return {std::move(expression)};
}

/// Compressed by gene or by sample, as SciPy stores it.
Input sparse_matrix(const Array& values, const Array& indices, const std::vector<std::size_t>& starts, bool by_gene,
                    Names rows, Names columns, Columns other_names) {
    Expression expression;
    Matrix& matrix = expression.matrix = {std::move(rows), std::move(columns), {}};
    matrix.values.resize(matrix.rows.size() * matrix.columns.size());
    if (starts.empty() || starts.back() > std::min(values.size(), indices.size()))
        throw InputError("the sparse matrix is damaged");
    with_data(values, [&](const auto* data) {
        with_data(indices, [&](const auto* inner) {
            for (std::size_t outer = 0; outer + 1 < starts.size(); ++outer) {
                for (std::size_t i = starts[outer]; i < std::min(starts[outer + 1], starts.back()); ++i) {
                    const auto other = static_cast<std::size_t>(inner[i]);
                    matrix.values.at(by_gene ? outer * matrix.columns.size() + other
                                             : other * matrix.columns.size() + outer) += static_cast<double>(data[i]);
                }
            }
        });
    });
    expression.other_names = as_columns(std::move(other_names));
    return {std::move(expression)};
}

Input gene_sets(Columns sets) {
    GeneSets converted;
    for (auto& [name, genes] : sets) converted.push_back({name, std::move(genes)});
    return {std::move(converted)};
}

Input datasets(const Names& names, const std::vector<Input*>& matrices, const std::vector<Input*>& sheets) {
    std::vector<Dataset> all;
    for (std::size_t i = 0; i < names.size(); ++i) {
        all.push_back({names[i], std::get<Expression>(std::move(matrices.at(i)->object)),
                       std::get<SampleSheet>(std::move(sheets.at(i)->object))});
    }
    return {std::move(all)};
}

Output run(std::string_view command, const std::map<std::string, Names>& arguments,
           const std::map<std::string, Input*>& inputs) {
    Objects objects;
    for (const auto& [option, input] : inputs) objects[option] = std::move(input->object);
    std::optional<nb::python_error> interruption;
    const auto check_signals = [&](const Progress&) {
        const nb::gil_scoped_acquire lock;
        if (PyErr_CheckSignals() != 0) interruption.emplace();
        return !interruption;
    };
    try {
        const nb::gil_scoped_release unlock;
        return run_command(command, {arguments.begin(), arguments.end()}, std::move(objects), check_signals);
    } catch (const Cancelled&) {
        throw std::move(*interruption);
    }
}

nb::list table_columns(const Output& output, const std::string& name) {
    Table joined;
    const auto whole = output.tables.find(name);
    if (whole == output.tables.end()) output.long_tables.at(name)([&](const Table& piece) { joined.append(piece); });
    nb::list columns;
    for (const Table::Column& column : (whole != output.tables.end() ? whole->second : joined).columns()) {
        const auto convert = [&]<class T>(const std::vector<T>& values) -> nb::object {
            if constexpr (std::is_same_v<T, std::string>) {
                nb::list texts;
                for (const std::string& text : values) texts.append(text.empty() ? nb::none() : nb::cast(text));
                return texts;
            } else {
                return nb::ndarray<nb::numpy, T>(const_cast<T*>(values.data()), {values.size()})
                    .cast(nb::rv_policy::copy);
            }
        };
        columns.append(nb::make_tuple(column.name, std::visit(convert, column.values)));
    }
    return columns;
}

template <class... Maps>
Names keys_of(const Maps&... maps) {
    Names keys;
    (std::ranges::transform(maps, std::back_inserter(keys), [](const auto& entry) { return entry.first; }), ...);
    return keys;
}

std::string file_text(const Output& output, const std::string& name) {
    std::ostringstream text;
    output.others.at(name)(text);
    return text.str();
}

}  // namespace
}  // namespace setsift

NB_MODULE(_core, module) {
    using namespace setsift;
    const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        try {
            std::rethrow_exception(thrown);
        } catch (const std::system_error& error) {
            PyErr_SetString(PyExc_OSError, error.what());
        }
    });
    nb::class_<Input>(module, "Input")
        .def_static("dense_matrix", dense_matrix)
        .def_static("sparse_matrix", sparse_matrix)
        .def_static("sheet",
                    [](Columns columns, bool by_position) {
                        return Input{SampleSheet{as_columns(std::move(columns)), by_position}};
                    })
        .def_static("gene_sets", gene_sets)
        .def_static("gene_map",
                    [](Names from, Names to) {
                        return Input{GeneMap{std::move(from), std::move(to)}};
                    })
        .def_static("names", [](Names names) { return Input{std::move(names)}; })
        .def_static("text", [](std::string text) { return Input{std::move(text)}; })
        .def_static("datasets", datasets);
    nb::class_<Output>(module, "Output")
        .def_ro("command", &Output::command)
        .def_ro("summary", &Output::summary)
        .def_prop_ro("notes", [](const Output& output) { return output.log.notes; })
        .def_prop_ro("warnings", [](const Output& output) { return output.log.warnings; })
        .def_prop_ro("table_names", [](const Output& output) { return keys_of(output.tables, output.long_tables); })
        .def_prop_ro("file_names", [](const Output& output) { return keys_of(output.others); })
        .def("columns", table_columns)
        .def("file", file_text)
        .def("report", make_report, nb::call_guard<nb::gil_scoped_release>());
    module.def("run", run);
    module.attr("version") = nb::cast(version());
}
