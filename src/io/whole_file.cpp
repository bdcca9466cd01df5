#include "io/whole_file.hpp"

#include <fmt/format.h>

#include <fstream>

namespace setsift {

namespace fs = std::filesystem;

void fail_on_file(const fs::path& path, std::string_view action) {
    throw std::system_error(errno, std::generic_category(), fmt::format("{}: cannot {}", path.string(), action));
}

void write_file(const fs::path& path, const Writer& write) {
    std::ofstream out(path, std::ios::binary);
    if (out) write(out);
    out.close();
    if (!out) fail_on_file(path, "write");
}

void write_whole(const fs::path& path, const Writer& write) {
    const fs::path partial = path.parent_path() / ("." + path.filename().string() + ".partial");
    try {
        write_file(partial, write);
    } catch (...) {
        fs::remove(partial);
        throw;
    }
    fs::rename(partial, path);
}

}  // namespace setsift
