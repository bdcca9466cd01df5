#include "io/whole_file.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <ostream>

namespace setsift {

namespace fs = std::filesystem;

namespace {

/// Throws at the write that fails. A file stream would go on, and errno would be gone, or another thread's.
class FileBuffer : public std::streambuf {
public:
    explicit FileBuffer(const fs::path& path) : path_(path), file_(std::fopen(path.c_str(), "wbe"), &std::fclose) {
        if (!file_) fail_on_file(path_, "write");
    }
    void close() {
        if (std::fclose(file_.release()) != 0) fail_on_file(path_, "write");
    }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        const auto size = static_cast<std::size_t>(count);
        if (std::fwrite(bytes, 1, size, file_.get()) != size) fail_on_file(path_, "write");
        return count;
    }
    int_type overflow(int_type byte) override {
        if (std::fputc(byte, file_.get()) == EOF) fail_on_file(path_, "write");
        return byte;
    }

    const fs::path& path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace

void fail_on_file(const fs::path& path, std::string_view action) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), fmt::format("{}: cannot {}", path.string(), action));
}

void write_file(const fs::path& path, const Writer& write) {
    FileBuffer file(path);
    std::ostream out(&file);
    out.exceptions(std::ios::badbit);
    write(out);
    file.close();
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
