// Conversion only: R's vectors in, data frames out.
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include <algorithm>
#include <cmath>
#include <cpp11.hpp>
#include <cpp11/declarations.hpp>
#include <sstream>

#include "setsift/command.hpp"
#include "setsift/error.hpp"

namespace setsift {
namespace {

using namespace cpp11::literals;
using Names = std::vector<std::string>;

Names as_names(SEXP texts) {
    Names names;
    names.reserve(static_cast<std::size_t>(Rf_xlength(texts)));
    for (R_xlen_t i = 0; i < Rf_xlength(texts); ++i) {
        SEXP text = STRING_ELT(texts, i);
        names.emplace_back(CHAR(text),
                           text == NA_STRING ? 0 : static_cast<std::size_t>(LENGTH(text)));  // Already UTF-8.
    }
    return names;
}

/// `Named` is built from each entry's name and texts.
template <class Named>
std::vector<Named> as_named(SEXP list) {
    std::vector<Named> converted;
    for (std::string& name : as_names(Rf_getAttrib(list, R_NamesSymbol))) {
        converted.push_back({std::move(name), as_names(VECTOR_ELT(list, static_cast<R_xlen_t>(converted.size())))});
    }
    return converted;
}

Expression as_expression(const cpp11::list& parts) {
    Expression expression;
    Matrix& matrix = expression.matrix = {as_names(parts["rows"]), as_names(parts["columns"]), {}};
    SEXP values = parts["values"];
    const auto rows = static_cast<std::ptrdiff_t>(matrix.rows.size());
    if (static_cast<std::size_t>(Rf_xlength(values)) != matrix.rows.size() * matrix.columns.size())
        throw InputError("the matrix needs a name for each row and column");
    if (TYPEOF(values) == REALSXP) {
        matrix.values = copy_strided(REAL(values), matrix.rows.size(), matrix.columns.size(), 1, rows);
    } else {
        matrix.values = copy_strided(INTEGER(values), matrix.rows.size(), matrix.columns.size(), 1, rows);
        std::ranges::replace(matrix.values, NA_INTEGER, NAN);
    }
    expression.other_names = as_named<SampleSheet::Column>(parts["other_names"]);
    return expression;
}

SampleSheet as_sheet(const cpp11::list& parts) {
    return {as_named<SampleSheet::Column>(parts["columns"]), cpp11::as_cpp<bool>(parts["by_position"])};
}

Object as_object(const cpp11::list& parts) {
    const auto kind = cpp11::as_cpp<std::string>(parts["kind"]);
    if (kind == "matrix") return as_expression(parts);
    if (kind == "sheet") return as_sheet(parts);
    if (kind == "sets") return as_named<GeneSet>(parts["sets"]);
    if (kind == "map") return GeneMap{as_names(parts["from"]), as_names(parts["to"])};
    if (kind == "names") return as_names(parts["names"]);
    if (kind == "text") return as_names(parts["text"]).at(0);
    std::vector<Dataset> datasets;
    for (const cpp11::list own : cpp11::list(parts["datasets"]))
        datasets.push_back({as_names(own["name"]).at(0), as_expression(own["expression"]), as_sheet(own["pheno"])});
    return datasets;
}

// These allocate R's memory, so they run under `unwind_protect` and own nothing.

SEXP as_vector(const Names& texts) {
    SEXP vector = PROTECT(Rf_allocVector(STRSXP, std::ssize(texts)));
    R_xlen_t i = 0;
    for (const std::string& text : texts)
        SET_STRING_ELT(vector, i++, text.empty() ? NA_STRING : Rf_mkCharCE(text.c_str(), CE_UTF8));
    UNPROTECT(1);
    return vector;
}

SEXP as_vector(const Table::Numbers& numbers) {
    SEXP vector = Rf_allocVector(REALSXP, std::ssize(numbers));
    std::ranges::transform(numbers, REAL(vector), [](double value) { return std::isnan(value) ? NA_REAL : value; });
    return vector;
}

SEXP as_vector(const Table::Integers& integers) {
    SEXP vector = Rf_allocVector(INTSXP, std::ssize(integers));
    std::ranges::transform(integers, INTEGER(vector), [](std::int64_t value) { return static_cast<int>(value); });
    return vector;
}

template <class Values>
cpp11::sexp protected_vector(const Values& values) {
    return cpp11::unwind_protect([&] { return as_vector(values); });
}

cpp11::writable::list as_columns(const Table& table) {
    cpp11::writable::list columns(std::ssize(table.columns()));
    Names names;
    for (const Table::Column& column : table.columns()) {
        columns[static_cast<R_xlen_t>(names.size())] =
            std::visit([](const auto& values) { return protected_vector(values); }, column.values);
        names.push_back(column.name);
    }
    columns.names() = protected_vector(names);
    return columns;
}

cpp11::writable::list as_list(const Output& output) {
    cpp11::writable::list tables;
    for (const auto& [name, table] : output.tables) {
        // Only a report reads the shades.
        if (name != "shades") tables.push_back(cpp11::named_arg(name.c_str()) = as_columns(table));
    }
    for (const auto& [name, stream] : output.long_tables) {
        Table whole;
        stream([&](const Table& piece) { whole.append(piece); });
        tables.push_back(cpp11::named_arg(name.c_str()) = as_columns(whole));
    }
    std::ostringstream model;
    if (output.others.contains("model.json")) output.others.at("model.json")(model);
    return {"tables"_nm = tables, "text"_nm = protected_vector(Names{output.summary}),
            "model"_nm = protected_vector(Names{model.str()}), "notes"_nm = protected_vector(output.log.notes),
            "warnings"_nm = protected_vector(output.log.warnings)};
}

cpp11::writable::list run(SEXP command, SEXP words, SEXP inputs) {
    Arguments arguments;
    for (auto& [name, values] : as_named<std::pair<std::string, Names>>(words)) arguments[name] = std::move(values);
    Objects objects;
    for (const std::string& name : as_names(Rf_getAttrib(inputs, R_NamesSymbol)))
        objects.emplace(name, as_object(cpp11::list(inputs)[name]));
    // R's jump must wait until the core's threads have stopped.
    std::exception_ptr interruption;
    const auto check_interrupt = [&](const Progress&) {
        try {
            cpp11::check_user_interrupt();
        } catch (const cpp11::unwind_exception&) {
            interruption = std::current_exception();
        }
        return !interruption;
    };
    try {
        return as_list(run_command(as_names(command).at(0), arguments, std::move(objects), check_interrupt));
    } catch (const Cancelled&) {
        std::rethrow_exception(interruption);
    } catch (const InputError& error) {
        return {"input_error"_nm = protected_vector(Names{error.what()})};
    }
}

SEXP call_run(SEXP command, SEXP words, SEXP inputs) {
    BEGIN_CPP11
    return run(command, words, inputs);
    END_CPP11
}

}  // namespace
}  // namespace setsift

extern "C" attribute_visible void R_init_setsift(DllInfo* library) {
    static const R_CallMethodDef routines[] = {{"native_run", reinterpret_cast<DL_FUNC>(&setsift::call_run), 3},
                                               {nullptr, nullptr, 0}};
    R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
}
