#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace yeescope {

/// An off-screen X server of this process's own, which `DISPLAY` names while the object lives. The
/// server also ends with the thread that made it, so that even a killed run leaves none behind.
class VirtualDisplay {
 public:
  /// Throws `InputError`, at `option`, if no server starts.
  explicit VirtualDisplay(const std::string& option);
  ~VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;

 private:
  struct Descriptor {
    explicit Descriptor(int opened);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int number;
  };

  /// An environment variable that gets its old value back.
  struct Variable {
    Variable(const char* variable, const std::string& value);
    ~Variable();
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

    const char* name;
    std::optional<std::string> before;
  };

  void stop() const;

  Descriptor authority_file_;
  pid_t server_ = 0;
  std::optional<Variable> display_, authority_;
};

}  // namespace yeescope
