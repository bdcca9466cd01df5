#include "checkpoint/journal.hpp"

#include <unistd.h>

#include "io/whole_file.hpp"
#include "support/checksum.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

namespace fs = std::filesystem;

std::string to_line(const Json& record) {
    const std::string text = record.dump(-1, ' ', false, Json::error_handler_t::replace);
    return fmt::format("{:016x}\t{}\n", hash64(text), text);
}

/// Nothing at the end, or at a line that was cut short or damaged.
std::optional<Json> next_record(std::istream& in) {
    constexpr std::size_t prefix = 17;
    std::string line;
    if (!std::getline(in, line) || in.eof() || line.size() <= prefix) return std::nullopt;
    const std::string_view text = std::string_view(line).substr(prefix);
    if (!line.starts_with(fmt::format("{:016x}\t", hash64(text)))) return std::nullopt;
    return Json::parse(text);
}

Json read_header(std::istream& in, const fs::path& path) {
    const auto header = next_record(in);
    if (!header || !header->is_object() || !header->contains("format"))
        refuse("{}: is missing, damaged or not a checkpoint; run that study with --restart", path.string());
    if (header->at("format") > Journal::format_version)
        refuse("{}: was written by a newer setsift (format {}); upgrade", path.string(), header->at("format").dump());
    return *header;
}

/// The inputs and options in which two studies differ.
std::string differences(const Json& one, const Json& other) {
    if (one.at("command") != other.at("command")) return "the command";
    std::vector<std::string> names;
    Json all = one.at("identity");
    all.update(other.at("identity"));
    for (const auto& entry : all.items()) {
        if (one.at("identity").value(entry.key(), Json()) != other.at("identity").value(entry.key(), Json()))
            names.push_back("--" + entry.key());
    }
    return join(names, ", ");
}

std::size_t items_of_shard(const Json& header) {
    const std::size_t shards = header.at("shards");
    return (header.at("items").get<std::size_t>() + shards - header.at("shard").get<std::size_t>()) / shards;
}

std::shared_ptr<const fs::path> temporary_file() {
    std::string name = fs::temp_directory_path() / "setsift-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
    return {new fs::path(fs::path(name) / "checkpoint"), [](const fs::path* path) {
                std::error_code ignored;
                fs::remove_all(path->parent_path(), ignored);
                delete path;
            }};
}

}  // namespace

Journal::Journal(const Checkpoint& checkpoint, Json header)
    : path_(checkpoint.path.empty() ? temporary_file() : std::make_shared<const fs::path>(checkpoint.path)),
      header_(std::move(header)) {
    if (checkpoint.restart || !fs::exists(*path_)) return;
    std::ifstream in(*path_, std::ios::binary);
    const Json stored = read_header(in, *path_);
    std::string changed = differences(stored, header_);
    if (changed.empty() && (stored.at("shard") != header_.at("shard") || stored.at("shards") != header_.at("shards")))
        changed = "--shard";
    if (!changed.empty()) {
        refuse(
            "{} belongs to a study that differs in {}. Give the same inputs and options to resume it, --restart to "
            "discard it, or another --out",
            path_->string(), changed);
    }
}

Journal Journal::open(const Checkpoint& checkpoint, const Study& study) {
    if (checkpoint.shard < 1 || checkpoint.shard > checkpoint.shards)
        refuse("there is no shard {} of {}", checkpoint.shard, checkpoint.shards);
    if (checkpoint.shards > 1 && checkpoint.path.empty()) refuse("--shard needs --out, where merge will find it");
    Json header{{"format", format_version},    {"command", study.command}, {"shard", checkpoint.shard},
                {"shards", checkpoint.shards}, {"items", study.items},     {"identity", study.identity},
                {"context", study.context},    {"notes", study.log.notes}, {"warnings", study.log.warnings},
                {"skipped", Json::array()}};
    for (const auto* list : {&checkpoint.skipped_in_reading, &study.log.skipped}) {
        for (const Skipped& entry : *list) header["skipped"].push_back({entry.kind, entry.name, entry.reason});
    }
    Journal journal(checkpoint, Json::parse(header.dump(-1, ' ', false, Json::error_handler_t::replace)));
    const fs::path& path = *journal.path_;
    if (checkpoint.restart || !fs::exists(path)) {
        write_whole(path, [&](std::ostream& out) { out << to_line(journal.header_); });
        return journal;
    }
    std::ifstream in(path, std::ios::binary);
    journal.header_ = read_header(in, path);
    auto valid_size = in.tellg();
    for (; journal.done_ < items_of_shard(journal.header_) && next_record(in); ++journal.done_) valid_size = in.tellg();
    fs::resize_file(path, static_cast<std::uintmax_t>(valid_size));
    return journal;
}

Journal Journal::merge(std::span<const fs::path> shards, const Checkpoint& merged) {
    if (shards.empty()) refuse("merge needs the output folders of the shards");
    struct Shard {
        fs::path path;
        std::streampos position;
    };
    std::map<std::size_t, Shard> by_number;
    Json header;
    for (const fs::path& path : shards) {
        std::error_code absent;
        if (fs::equivalent(path, merged.path, absent))
            refuse("{} is both a shard and the output; choose another --out", path.string());
        std::ifstream in(path, std::ios::binary);
        const Json own = read_header(in, path);
        if (header.is_null()) header = own;
        std::string changed = differences(own, header);
        if (changed.empty() && own.at("shards") != header.at("shards")) changed = "the number of shards";
        if (!changed.empty())
            refuse("{} and {} belong to studies that differ in {}", shards[0].string(), path.string(), changed);
        if (const auto [entry, added] = by_number.try_emplace(own.at("shard"), Shard{path, in.tellg()}); !added) {
            refuse("shard {} is given twice: {} and {}", entry->first, entry->second.path.string(), path.string());
        }
    }
    const std::size_t count = header.at("shards");
    for (std::size_t shard = 1; shard <= count; ++shard) {
        if (!by_number.contains(shard))
            refuse("shard {}/{} is missing; {} of {} were given", shard, count, by_number.size(), count);
    }
    header["shard"] = header["shards"] = 1;
    Journal journal(merged, header);
    journal.done_ = header.at("items");
    write_whole(*journal.path_, [&](std::ostream& out) {
        out << to_line(header);
        for (std::size_t item = 0; item < journal.done_; ++item) {
            // Reopened each time, since there may be more shards than a process may have open files.
            Shard& shard = by_number.at(item % count + 1);
            std::ifstream in(shard.path, std::ios::binary);
            const auto record = next_record(in.seekg(shard.position));
            if (!record) refuse("{}: the shard is unfinished; run its command again to resume it", shard.path.string());
            shard.position = in.tellg();
            out << to_line(*record);
        }
    });
    return journal;
}

void Journal::complete(std::string_view stage, const std::function<Json(std::size_t)>& compute,
                       const Runner& runner) const {
    const std::size_t shard = header_.at("shard");
    const std::size_t shards = header_.at("shards");
    std::ofstream out(*path_, std::ios::binary | std::ios::app);
    const auto line_of = [&](std::size_t i, std::size_t) { return to_line(compute((done_ + i) * shards + shard - 1)); };
    runner.in_order(stage, items_of_shard(header_) - done_, line_of, [&](std::size_t, const std::string& line) {
        if (!(out << line << std::flush)) fail_on_file(*path_, "write; the same command will resume from here");
    });
}

void Journal::for_each_record(const std::function<void(const Json&)>& visit) const {
    std::ifstream in(*path_, std::ios::binary);
    read_header(in, *path_);
    for (std::size_t left = items_of_shard(header_); left > 0; --left) {
        const auto record = next_record(in);
        if (!record) throw std::runtime_error(path_->string() + " changed while it was in use");
        visit(*record);
    }
}

StudyResult Journal::blank_result() const {
    StudyResult result{.command = command(), .log = {header_.at("notes"), header_.at("warnings"), {}}};
    result.seed = context().value("seed", "");
    for (const Json& entry : header_.at("skipped"))
        result.log.skipped.push_back({entry.at(0), entry.at(1), entry.at(2)});
    if (!is_whole()) {
        result.conclusion =
            fmt::format("Shard {} of {} is done. When all are, join their folders with setsift merge.\n",
                        header_.at("shard").dump(), header_.at("shards").dump());
    }
    return result;
}

}  // namespace setsift
