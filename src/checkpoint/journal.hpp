#pragma once
#include <fstream>
#include <nlohmann/json.hpp>

#include "setsift/checkpoint.hpp"
#include "support/runner.hpp"

namespace setsift {

using Json = nlohmann::json;

/// A study's checkpoint file: a header, and then a record for each item of work, in order. Every line is a checksum,
/// a tab and JSON. Item i belongs to shard i mod N. docs/long-runs.md describes the format.
class Journal {
public:
    static constexpr int format_version = 1;

    struct Study {
        std::string command;
        std::size_t items = 0;
        Json identity;  ///< Checksums of the inputs, and every option that changes results.
        Json context;   ///< What summing up needs besides the records.
        Log log;
    };

    /// Opens the checkpoint of this very study, or starts one.
    static Journal open(const Checkpoint& checkpoint, const Study& study);
    static Journal merge(std::span<const std::filesystem::path> shards, const Checkpoint& merged);

    /// Computes and appends the records that are missing. `compute` gets an item's number in the whole study.
    void complete(std::string_view stage, const std::function<Json(std::size_t item)>& compute,
                  const Runner& runner) const;

    void for_each_record(const std::function<void(const Json&)>& visit) const;

    std::string command() const { return header_.at("command"); }
    const Json& context() const { return header_.at("context"); }
    bool is_whole() const { return header_.at("shards") == 1; }
    /// The result without any tables: the study's log and, for a shard, what to do next.
    StudyResult blank_result() const;

private:
    Journal(const Checkpoint& checkpoint, Json header);

    std::shared_ptr<const std::filesystem::path> path_;  ///< Removes a temporary file.
    Json header_;
    std::size_t done_ = 0;
};

}  // namespace setsift
