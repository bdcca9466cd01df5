#pragma once
#include "io/output_folder.hpp"
#include "setsift/command.hpp"
#include "setsift/io.hpp"

// A run in its folder: the files, and run.json, which says what they are.
namespace setsift {

/// `kept` are files that the run wrote on its way.
void save_run(const Output& run, const Report& report, std::span<const InputFile> inputs,
              std::span<const std::string> kept, OutputFolder& folder, const Context& context);

/// What `save_run` was given, as far as a report needs it.
Output load_run(const std::filesystem::path& folder);

/// Puts a new report in place of the folder's, and leaves its other files alone.
void replace_report(const Report& report, OutputFolder& folder);

}  // namespace setsift
