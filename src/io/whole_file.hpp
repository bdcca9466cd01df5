#pragma once
#include <filesystem>
#include <functional>
#include <iosfwd>

namespace setsift {

using Writer = std::function<void(std::ostream&)>;

/// Throws for `errno`: "PATH: cannot ACTION: No space left on device".
[[noreturn]] void fail_on_file(const std::filesystem::path& path, std::string_view action);

/// Throws unless all of it was written.
void write_file(const std::filesystem::path& path, const Writer& write);

/// Writes a file beside its place, and then renames it there.
void write_whole(const std::filesystem::path& path, const Writer& write);

}  // namespace setsift
