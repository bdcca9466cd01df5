#pragma once
#include <deque>
#include <optional>

#include "io/byte_source.hpp"
#include "setsift/io.hpp"
#include "support/runner.hpp"
#include "support/text.hpp"

namespace setsift {

/// The lines of a file in UTF-8, whatever their endings. A workbook's first sheet arrives as tab-separated lines.
class TextFile {
public:
    TextFile(ByteSource& source, const ReadOptions& options, Log& log, Runner runner = Runner({.threads = 1}));

    /// The next line, valid until the next call.
    std::optional<std::string_view> next();
    /// The line that `next` would return after `ahead` others.
    std::optional<std::string_view> peek(std::size_t ahead = 0);
    /// Reads to the end, so that the checksum is whole and a damaged gzip trailer is noticed.
    void finish();

    const std::string& name() const { return source_.name(); }
    /// Of the line last returned by `next`, from 1.
    std::size_t line_number() const { return line_number_; }
    double share_read() const { return source_.share_read(); }
    const ReadOptions& options() const { return options_; }
    Log& log() { return log_; }

    template <class... Args>
    [[noreturn]] void refuse_line(fmt::format_string<Args...> format, Args&&... args) const {
        refuse("{}:{}: {}", name(), line_number_, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    std::optional<std::string_view> cut_line();
    bool fill();
    void decode(std::string_view bytes);
    [[noreturn]] void refuse_encoding(std::size_t valid_size) const;

    ByteSource& source_;
    const ReadOptions& options_;
    Log& log_;
    Runner runner_;
    std::shared_ptr<void> decoder_;
    std::string undecoded_;
    std::string text_;
    std::size_t position_ = 0;
    bool started_ = false;
    bool ended_ = false;
    std::deque<std::string> peeked_;
    std::string current_;
    std::size_t line_number_ = 0;
};

}  // namespace setsift
