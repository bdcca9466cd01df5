#pragma once
#include <filesystem>
#include <memory>
#include <string_view>

#include "support/checksum.hpp"

namespace setsift {

/// The bytes of a file, pipe or built-in resource, read once from front to back, with gzip undone.
class ByteSource {
public:
    explicit ByteSource(const std::filesystem::path& path);
    ByteSource(std::string name, std::string_view bytes);
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    ~ByteSource();

    /// The next piece, valid until the next call. Empty at the end.
    std::string_view next();

    const std::string& name() const { return name_; }
    /// Of the stored bytes. Complete once `next` has reached the end.
    std::string checksum() const { return checksum_.hex(); }
    /// The share of a regular file that has been read, or 0 for a pipe.
    double share_read() const;

private:
    struct Inflater;

    std::string_view next_stored();
    std::string_view next_inflated();

    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, &std::fclose};
    std::string_view resource_;
    std::string buffer_;
    std::unique_ptr<Inflater> inflater_;
    Checksum checksum_;
    std::size_t stored_size_ = 0;
    std::size_t stored_read_ = 0;
};

}  // namespace setsift
