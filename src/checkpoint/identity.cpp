#include "checkpoint/identity.hpp"

#include "support/checksum.hpp"

namespace setsift {
namespace {

template <class T>
void add_values(Checksum& checksum, std::span<const T> values) {
    checksum.add({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    checksum.add("\n");
}

}  // namespace

std::string checksum_of(const Matrix& matrix) {
    Checksum checksum;
    checksum.add(join(matrix.rows, "\t") + "\n" + join(matrix.columns, "\t") + "\n");
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) add_values(checksum, matrix.row(row));
    return checksum.hex();
}

std::string checksum_of(std::span<const Catalogue::Entry> sets, const SetIndex& members) {
    Checksum checksum;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        checksum.add(sets[set].name + "\t");
        add_values(checksum, members[set]);
    }
    return checksum.hex();
}

std::string checksum_of(const Json& value) {
    Checksum checksum;
    checksum.add(value.dump(-1, ' ', false, Json::error_handler_t::replace));
    return checksum.hex();
}

}  // namespace setsift
