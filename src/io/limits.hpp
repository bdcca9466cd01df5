#pragma once
#include <cstddef>

// Sizes past which a file is refused at once. docs/files.md states them.
namespace setsift::limits {

inline constexpr std::size_t matrix_rows = 2'000'000;
inline constexpr std::size_t matrix_columns = 1'000'000;
inline constexpr std::size_t matrix_cells = 2'000'000'000;
inline constexpr std::size_t text_cells = 20'000'000;  // In a sample sheet, gene map or set file.
inline constexpr std::size_t line_bytes = 64 << 20;
inline constexpr std::size_t xlsx_bytes = 512 << 20;  // Unpacked.
/// Real tables, even sparse ones, compress far less than this. Checked once `compression_allowance` is unpacked.
inline constexpr std::size_t compression_ratio = 300;
inline constexpr std::size_t compression_allowance = 16 << 20;

inline bool is_bomb(std::size_t packed, std::size_t unpacked) {
    return unpacked > compression_allowance && unpacked / compression_ratio > packed;
}

}  // namespace setsift::limits
