// Lines, words and numbers of the text formats.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yeescope::text {

/// Without its byte order mark. Throws `InputError`.
std::string read(const std::filesystem::path& file, std::size_t most_bytes);

/// Takes the first line off `rest`. It may end in LF, CRLF or CR.
std::string_view take_line(std::string_view& rest);

std::string_view trimmed(std::string_view text, std::string_view padding = " \t\f\v");
std::string lower_case(std::string_view text);
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

/// Takes a finite number off the start of `rest`, if one is there.
std::optional<double> take_number(std::string_view& rest);
/// The finite number that all of `word` is.
std::optional<double> number_of(std::string_view word);

/// The start of a word from a file, in quotes. What cannot be printed is escaped.
std::string shown(std::string_view word);

}  // namespace yeescope::text
