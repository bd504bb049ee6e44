// Lines of CSV and its kin: fields between tabs, semicolons, commas or spaces.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace yeescope {

struct DelimitedLine {
  int number = 0;        ///< From 1.
  bool comment = false;  ///< Its mark, which is #, % or !, has been removed.
  char separator = ' ';
  std::vector<std::string> fields{};  ///< Unquoted and trimmed.

  /// The number of fields up to the last one that is not empty.
  [[nodiscard]] std::size_t width() const;
  /// The finite number that a field is, with a decimal point or a comma.
  [[nodiscard]] std::optional<double> number_in(std::size_t field) const;
};

/// The lines that hold anything.
std::vector<DelimitedLine> split_delimited(std::string_view text);

/// Those of a file that are not comments. Throws `InputError`.
std::vector<DelimitedLine> read_rows(const std::filesystem::path& file, std::size_t most_bytes);

/// The `width` numbers of each row in turn. A row of another width, or with anything but numbers
/// within `bounds`, throws `InputError` at its line of `file`.
std::vector<double> numbers_in_rows(std::span<const DelimitedLine> rows, std::size_t width,
                                    const std::filesystem::path& file,
                                    const std::optional<std::array<double, 2>>& bounds = {});

}  // namespace yeescope
