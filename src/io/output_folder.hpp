#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/whole_file.hpp"

namespace setsift {

/// The folder of `--out`. Files appear whole or not at all; a run replaces the earlier run's files and touches no
/// other.
class OutputFolder {
public:
    static constexpr std::string_view record_name = "run.json";
    static constexpr std::string_view checkpoint_name = "checkpoint.txt";

    /// Changes nothing yet, but refuses at once a path that could not take results.
    OutputFolder(std::filesystem::path path, std::string_view command);

    const std::filesystem::path& path() const { return path_; }

    /// Makes the folder and holds it against other runs until this object is gone.
    void lock();

    /// For a long run, which must not learn only at its end that the earlier run wrote one of its `inputs`.
    void refuse_own_files(std::span<const std::string> inputs) const;

    /// Writes `files`, of which `record_name` must list the others under "files". `kept` are left as they are,
    /// even if the earlier run wrote them, and none of `inputs` is replaced or removed.
    void commit(const std::map<std::string, Writer, std::less<>>& files, std::span<const std::string> kept,
                std::span<const std::string> inputs);

private:
    /// Refuses to replace hours of work, or a model that is in use.
    void protect_earlier_work() const;
    std::vector<std::string> earlier_files() const;

    std::filesystem::path path_;
    std::string command_;
    std::shared_ptr<void> lock_;
};

}  // namespace setsift
