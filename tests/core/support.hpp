#pragma once
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "setsift/io.hpp"
#include "setsift/rank.hpp"
#include "stats/summary.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace setsift::testing {

using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using Names = std::vector<std::string>;

inline const std::filesystem::path root = SETSIFT_ROOT;

inline Random seeded(std::uint64_t seed) {
    return {seed, Purpose::simulation, 99};
}
double normal(Random& random);

struct Inputs {
    Expression expression;
    SampleSheet sheet;
    GeneSets sets;

    Names& column(std::string_view name);
    RankResult rank(const RankOptions& options, const Context& context = {}) const {
        return setsift::rank(expression, sheet, sets, options, context);
    }
};

/// The leukaemia data of examples/.
const Inputs& example();

struct MadeUp {
    std::size_t cases = 6;
    std::size_t references = 6;
    std::size_t genes = 200;
    std::size_t sets = 20;
    double shift = 0;  ///< Of the first set's genes, in the cases, which are the first samples.
    std::uint64_t seed = 1;
};

/// Logged values with a shared factor and unequal variances. Set i is "SET" and i in two digits, over genes 10 i to 10
/// i + 11.
Inputs made_up(const MadeUp& shape = {});

const SetResult& result_for(const MethodResult& method, std::string_view set);
/// A method's own column, for one set.
double detail_for(const MethodResult& method, std::string_view set, std::string_view column);
std::string as_tsv(const Table& table);

/// A fixture table's number, by the name that starts its row.
double fixture(std::string_view file, std::string_view row, std::string_view column);

/// Runs `check` on every instruction set that this machine has.
void on_every_target(const std::function<void()>& check);

/// The message of the `InputError` that `call` must throw.
std::string refusal(const std::function<void()>& call);

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& path);

}  // namespace setsift::testing
