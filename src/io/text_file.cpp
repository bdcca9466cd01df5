#include "io/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include "io/limits.hpp"
#include "io/xlsx.hpp"

namespace setsift {

TextFile::TextFile(ByteSource& source, const ReadOptions& options, Log& log, Runner runner)
    : source_(source), options_(options), log_(log), runner_(std::move(runner)) {
    iconv_t decoder = iconv_open("UTF-8", options.encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
        refuse("--encoding is {}, which is unknown; try UTF-16 or WINDOWS-1252", quote(options.encoding));
    }
    decoder_.reset(decoder, iconv_close);
}

void TextFile::refuse_encoding(std::size_t valid_size) const {
    const std::string_view unread = std::string_view(text_).substr(position_, valid_size - position_);
    refuse(
        "{}:{}: the bytes here are not {} text. Give the file's encoding with --encoding: Excel's \"Unicode Text\" is "
        "UTF-16, and its CSV is often WINDOWS-1252",
        name(), line_number_ + peeked_.size() + 1 + static_cast<std::size_t>(std::ranges::count(unread, '\n')),
        options_.encoding);
}

void TextFile::decode(std::string_view bytes) {
    undecoded_ += bytes;
    char* in = undecoded_.data();
    std::size_t in_left = undecoded_.size();
    const std::size_t old_size = text_.size();
    std::size_t out_left = 3 * in_left + 4;  // No byte becomes more than three.
    text_.resize(old_size + out_left);
    char* out = text_.data() + old_size;
    const bool invalid = iconv(decoder_.get(), &in, &in_left, &out, &out_left) == std::size_t(-1) && errno == EILSEQ;
    text_.resize(text_.size() - out_left);
    undecoded_.erase(0, undecoded_.size() - in_left);
    const std::size_t valid_size = std::min(text_.find('\0', old_size), text_.size());
    if (invalid || valid_size < text_.size() || (bytes.empty() && in_left > 0)) refuse_encoding(valid_size);
}

bool TextFile::fill() {
    if (ended_) return false;
    runner_.poll();
    text_.erase(0, std::exchange(position_, 0));
    if (text_.size() > limits::line_bytes) {
        refuse("{}:{}: the line is longer than the limit of {} MB", name(), line_number_ + peeked_.size() + 1,
               limits::line_bytes >> 20);
    }
    const std::string_view bytes = source_.next();
    const bool first = !std::exchange(started_, true);
    ended_ = bytes.empty();
    if (first && bytes.starts_with("\xd0\xcf\x11\xe0")) refuse("{}: is an old .xls workbook; save it as .xlsx", name());
    if (first && bytes.starts_with("\x89HDF"))
        refuse("{}: is an HDF5 file; open it in Python and pass the AnnData", name());
    if (first && bytes.starts_with("PK\x03\x04")) {
        text_ = xlsx_as_tsv(bytes, source_, log_);
        ended_ = true;
        return true;
    }
    decode(bytes);
    if (first && text_.starts_with("\ufeff")) position_ = 3;
    return true;
}

std::optional<std::string_view> TextFile::cut_line() {
    std::size_t searched = 0;
    while (true) {
        const std::string_view rest = std::string_view(text_).substr(position_);
        // Both endings are sought in short stretches, so that a file without one kind is still read in linear time.
        constexpr std::size_t stretch = 1024;
        std::size_t end = std::string_view::npos;
        for (; searched < rest.size() && end == std::string_view::npos; searched += stretch) {
            const std::size_t feed = rest.substr(0, searched + stretch).find('\n', searched);
            end = std::min(feed, rest.substr(0, std::min(feed, searched + stretch)).find('\r', searched));
        }
        // A final CR may yet be followed by LF.
        if (end != std::string_view::npos && (end + 1 < rest.size() || ended_)) {
            position_ += end + (rest.substr(end, 2) == "\r\n" ? 2 : 1);
            return rest.substr(0, end);
        }
        searched = rest.empty() ? 0 : rest.size() - 1;
        if (fill()) continue;
        position_ = text_.size();
        return rest.empty() ? std::nullopt : std::optional(rest);
    }
}

std::optional<std::string_view> TextFile::peek(std::size_t ahead) {
    while (peeked_.size() <= ahead) {
        const auto line = cut_line();
        if (!line) return std::nullopt;
        peeked_.emplace_back(*line);
    }
    return peeked_[ahead];
}

std::optional<std::string_view> TextFile::next() {
    std::optional<std::string_view> line;
    if (peeked_.empty()) {
        line = cut_line();
    } else {
        line = current_ = std::move(peeked_.front());
        peeked_.pop_front();
    }
    if (line) ++line_number_;
    return line;
}

void TextFile::finish() {
    while (next()) {
    }
}

}  // namespace setsift
