#pragma once
#include <filesystem>
#include <map>
#include <span>

#include "setsift/context.hpp"
#include "setsift/table.hpp"

// What the long studies, `simulate` and `compare`, have in common.
namespace setsift {

/// Where a study records each piece of work as it ends, so that the same call resumes it.
struct Checkpoint {
    std::filesystem::path path;  ///< Empty for a temporary file.
    bool restart = false;        ///< Discard what is there. Otherwise other inputs or options are refused.
    std::size_t shard = 1;       ///< From 1.
    std::size_t shards = 1;
    /// What was left out while the inputs were read. It is stored, so that a merged study lists it too.
    std::vector<Skipped> skipped_in_reading;
};

/// A table too long to hold. It hands its rows, in pieces, to the function that it is given.
using TableStream = std::function<void(const std::function<void(const Table&)>&)>;

struct StudyResult {
    std::string command;
    std::string conclusion;  ///< In plain words.
    std::map<std::string, Table, std::less<>> tables;
    std::map<std::string, TableStream, std::less<>> long_tables;
    Log log;
    std::string seed;
};

/// Joins the checkpoints of all shards into the one that an unsharded study would have written, and sums it up.
/// A missing, repeated, unfinished or foreign shard is refused.
StudyResult merge(std::span<const std::filesystem::path> shards, const Checkpoint& merged = {});

}  // namespace setsift
