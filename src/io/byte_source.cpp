#include "io/byte_source.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <cerrno>
#include <utility>

#include "io/limits.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

constexpr std::size_t piece_bytes = 1 << 17;

std::string system_message() {
    return std::generic_category().message(errno);
}

}  // namespace

struct ByteSource::Inflater {
    Inflater() {
        constexpr int gzip_only = 16 + MAX_WBITS;
        if (inflateInit2(&stream, gzip_only) != Z_OK) throw std::bad_alloc();
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream); }

    void feed(std::string_view bytes) {
        stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
    }

    z_stream stream{};
    std::string output = std::string(piece_bytes, '\0');
    std::size_t unpacked = 0;
    bool between_members = false;
};

ByteSource::ByteSource(const std::filesystem::path& path) : name_(path.string()), buffer_(piece_bytes, '\0') {
    file_.reset(std::fopen(path.c_str(), "rb"));
    if (!file_) refuse("{}: cannot be opened: {}", name_, system_message());
    std::error_code not_regular;
    const auto size = std::filesystem::file_size(path, not_regular);
    stored_size_ = not_regular ? 0 : size;
}

ByteSource::ByteSource(std::string name, std::string_view bytes) : name_(std::move(name)), resource_(bytes) {}

ByteSource::~ByteSource() = default;

double ByteSource::share_read() const {
    return stored_size_ == 0 ? 0 : static_cast<double>(stored_read_) / static_cast<double>(stored_size_);
}

std::string_view ByteSource::next_stored() {
    std::string_view piece = std::exchange(resource_, {});
    if (file_) {
        piece = {buffer_.data(), std::fread(buffer_.data(), 1, buffer_.size(), file_.get())};
        if (std::ferror(file_.get()) != 0) refuse("{}: cannot be read: {}", name_, system_message());
    }
    checksum_.add(piece);
    stored_read_ += piece.size();
    return piece;
}

std::string_view ByteSource::next_inflated() {
    z_stream& stream = inflater_->stream;
    std::string& output = inflater_->output;
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = static_cast<uInt>(output.size());
    while (stream.avail_out > 0) {
        if (stream.avail_in == 0) inflater_->feed(next_stored());
        if (stream.avail_in == 0 && inflater_->between_members) break;
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) refuse("{}: the gzip file is truncated; copy or download it again", name_);
        if (status != Z_OK && status != Z_STREAM_END) {
            refuse("{}: the gzip file is damaged ({}); copy or download it again", name_, zError(status));
        }
        inflater_->between_members = status == Z_STREAM_END;
        if (inflater_->between_members) inflateReset(&stream);
    }
    const std::size_t size = output.size() - stream.avail_out;
    inflater_->unpacked += size;
    if (limits::is_bomb(stored_read_ - stream.avail_in, inflater_->unpacked)) {
        refuse("{}: unpacks to over {} times its size, which is the limit; if it is real data, gunzip it first", name_,
               limits::compression_ratio);
    }
    return {output.data(), size};
}

std::string_view ByteSource::next() {
    if (inflater_) return next_inflated();
    const bool first = stored_read_ == 0;
    const std::string_view piece = next_stored();
    if (!first || !piece.starts_with("\x1f\x8b")) return piece;
    inflater_ = std::make_unique<Inflater>();
    inflater_->feed(piece);
    return next_inflated();
}

}  // namespace setsift
