#include "transport/group.h"

#include <fmt/format.h>

#include <algorithm>

#include "yeescope/error.h"

namespace yeescope {
namespace {

// An error travels as its kind, then its place, a null and its cause.
constexpr char kInputError = 'i';
constexpr char kOtherError = 'o';

std::string describe_error(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const InputError& input) {
    return kInputError + input.place() + '\0' + input.cause();
  } catch (const std::bad_alloc&) {
    return std::string{kOtherError, '\0'} + "out of memory";
  } catch (const std::exception& other) {
    return std::string{kOtherError, '\0'} + other.what();
  }
}

std::exception_ptr error_from(const std::string& text, const std::string& note) {
  const std::size_t split = text.find('\0');
  const std::string cause = text.substr(split + 1) + note;
  return text.front() == kInputError
             ? std::make_exception_ptr(InputError(text.substr(1, split - 1), cause))
             : std::make_exception_ptr(std::runtime_error(cause));
}

}  // namespace

void Group::trade(std::span<const Message> messages) {
  post(messages);
  complete();
}

unsigned char Group::merge(unsigned char bits) {
  flags_.resize(size());
  flags_[rank()] = std::byte{bits};
  all_gather(flags_);
  for (const std::byte flag : flags_) bits |= std::to_integer<unsigned char>(flag);
  return bits;
}

std::vector<std::string> Group::share(const std::string& text) {
  std::vector<std::size_t> lengths(size());
  lengths[rank()] = text.size();
  all_gather(std::as_writable_bytes(std::span(lengths)));
  const std::size_t longest = std::ranges::max(lengths);
  std::string all(longest * size(), '\0');
  all.replace(longest * rank(), text.size(), text);
  if (longest > 0) all_gather(std::as_writable_bytes(std::span(all)));
  std::vector<std::string> texts(size());
  for (int n = 0; n < size(); ++n) texts[n] = all.substr(longest * n, lengths[n]);
  return texts;
}

void Group::agree(const std::function<void()>& work) {
  if (size() == 1) {
    work();
    return;
  }
  std::string own;
  try {
    const Watchdog::Scope unwatched(watchdog_, false);
    work();
  } catch (const std::exception&) {
    own = describe_error(std::current_exception());
  }
  const std::vector<std::string> errors = share(own);
  const auto first = std::ranges::find_if_not(errors, &std::string::empty);
  if (first == errors.end()) return;
  const bool of_root = first == errors.begin();
  agreed_ = error_from(*first, of_root ? "" : fmt::format(" (on rank {})", first - errors.begin()));
  std::rethrow_exception(agreed_);
}

void Group::together(const std::function<void()>& work) {
  watchdog_.throw_if_failed();
  const Watchdog::Scope watched(watchdog_, size() > 1);
  try {
    work();
  } catch (const std::exception& error) {
    if (size() > 1 && std::current_exception() != agreed_) watchdog_.fail(error.what());
    throw;
  }
}

}  // namespace yeescope
