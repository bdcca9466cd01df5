#include "io/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace setsift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_name = ".setsift-staging";
/// Lists the files that setsift owns while they are being renamed, so that a run killed then can be cleared up.
constexpr std::string_view journal_name = ".setsift-journal";

nlohmann::json read_record(const fs::path& path) {
    std::ifstream in(path);
    const auto record = nlohmann::json::parse(in, nullptr, false);
    return record.is_object() && record.contains("program") && record["program"] == "setsift"
               ? record
               : nlohmann::json::object();
}

/// A record may have been edited, and must never lead to a file outside the folder.
bool stays_inside(const fs::path& name) {
    return !name.empty() && name.is_relative() &&
           std::ranges::none_of(name, [](const fs::path& part) { return part == ".." || part == "."; });
}

bool is_one_of_files(const fs::path& path, std::span<const std::string> others) {
    std::error_code absent;
    return std::ranges::any_of(others, [&](const std::string& other) { return fs::equivalent(path, other, absent); });
}

}  // namespace

OutputFolder::OutputFolder(fs::path path, std::string_view command) : path_(std::move(path)), command_(command) {
    std::error_code absent;
    fs::path nearest = fs::absolute(path_);
    while (!fs::exists(nearest, absent) && nearest.has_relative_path()) nearest = nearest.parent_path();
    if (!fs::is_directory(nearest)) refuse("--out is {}, but {} is not a folder", path_.string(), nearest.string());
    if (access(nearest.c_str(), W_OK | X_OK) != 0)
        refuse("--out is {}, but {} cannot be written to", path_.string(), nearest.string());
    protect_earlier_work();
}

void OutputFolder::protect_earlier_work() const {
    if (command_ == "report") return;
    const auto earlier = read_record(path_ / record_name).value("command", nlohmann::json());
    const bool is_study = is_one_of(command_, {"simulate", "compare", "merge"});
    std::error_code absent;
    if (earlier == "train" ? command_ != "train" : !is_study && fs::exists(path_ / checkpoint_name, absent)) {
        refuse("{} holds {}, which {} would replace; choose another --out", path_.string(),
               earlier == "train" ? "a trained model" : "a study's checkpoint", command_);
    }
}

void OutputFolder::refuse_own_files(std::span<const std::string> inputs) const {
    for (const std::string& name : earlier_files()) {
        if (is_one_of_files(path_ / name, inputs))
            refuse("{} is an input, and the results may replace it; choose another --out", (path_ / name).string());
    }
}

void OutputFolder::lock() {
    if (lock_) return;
    fs::create_directories(path_);
    const int descriptor = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) fail_on_file(path_, "open");
    std::shared_ptr<void> holder(this, [descriptor](void*) { close(descriptor); });
    // Some network file systems have no locks; only a lock that is held is a reason to stop.
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        refuse("another run is writing to {}; wait for it, or choose another --out", path_.string());
    }
    lock_ = std::move(holder);
    protect_earlier_work();  // Another run may have finished here since this one began.
}

std::vector<std::string> OutputFolder::earlier_files() const {
    std::vector<std::string> names;
    for (const std::string_view list : {record_name, journal_name}) {
        const nlohmann::json record = read_record(path_ / list);
        if (!record.empty()) names.emplace_back(record_name);
        for (const auto& name : record.value("files", nlohmann::json::array())) {
            if (name.is_string() && stays_inside(name.get<std::string>())) names.push_back(name);
        }
    }
    return names;
}

void OutputFolder::commit(const std::map<std::string, Writer, std::less<>>& files, std::span<const std::string> kept,
                          std::span<const std::string> inputs) {
    lock();
    const std::vector<std::string> earlier = earlier_files();
    std::vector<std::string> owned = earlier;
    for (const auto& [name, write] : files) {
        const fs::path target = path_ / name;
        if (is_one_of_files(target, inputs))
            refuse("{} is an input, and the results would replace it; choose another --out", target.string());
        if (fs::exists(fs::symlink_status(target)) && std::ranges::count(earlier, name) == 0) {
            refuse(
                "{} was not written by an earlier run, and the results would replace it; move it, or choose another "
                "--out",
                target.string());
        }
        owned.push_back(name);
    }

    const fs::path staging = path_ / staging_name;
    fs::remove_all(staging);
    try {
        for (const auto& [name, write] : files) {
            fs::create_directories((staging / name).parent_path());
            write_file(staging / name, write);
        }
        write_file(staging / journal_name, [&](std::ostream& out) {
            out << nlohmann::json{{"program", "setsift"}, {"files", owned}};
        });
    } catch (...) {
        fs::remove_all(staging);
        throw;
    }

    fs::rename(staging / journal_name, path_ / journal_name);
    // The record goes first and comes back last, so a folder that has one is complete.
    fs::remove(path_ / record_name);
    for (const std::string& name : earlier) {
        const fs::path stale = path_ / name;
        if (files.contains(name) || std::ranges::count(kept, name) > 0 || is_one_of_files(stale, inputs) ||
            !fs::is_regular_file(stale))
            continue;
        if (fs::path(name).has_parent_path() && fs::is_symlink(path_ / *fs::path(name).begin())) continue;
        fs::remove(stale);
        if (fs::path(name).has_parent_path() && fs::is_empty(stale.parent_path())) fs::remove(stale.parent_path());
    }
    for (const auto& [name, write] : files) {
        fs::create_directories((path_ / name).parent_path());
        if (name != record_name) fs::rename(staging / name, path_ / name);
    }
    fs::rename(staging / record_name, path_ / record_name);
    fs::remove(path_ / journal_name);
    fs::remove_all(staging);
}

}  // namespace setsift
