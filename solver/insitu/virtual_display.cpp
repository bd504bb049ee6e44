#include "insitu/virtual_display.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <random>
#include <system_error>
#include <vector>

#include "yeescope/error.h"

namespace yeescope {
namespace {

int checked(ssize_t returned) {
  if (returned < 0) throw std::system_error(errno, std::generic_category(), "off-screen display");
  return static_cast<int>(returned);
}

// An Xauthority entry for any display. Without one, every user of the machine could connect.
std::string authority_entry() {
  std::random_device entropy;
  std::string cookie(16, '\0');
  for (char& byte : cookie) byte = static_cast<char>(entropy());
  const auto counted = [](const std::string& text) {
    return std::string{'\0', static_cast<char>(text.size())} + text;
  };
  return "\xff\xff" + counted("") + counted("") + counted("MIT-MAGIC-COOKIE-1") + counted(cookie);
}

// Gives 0 on failure. The server writes its display number to `announcement` once it is ready.
pid_t spawn_server(const std::string& authority, int announcement) {
  // Without -noreset, the server drops a client that connects just as the last one leaves.
  std::vector<std::string> words{"setpriv", "--pdeathsig", "TERM",     "Xvfb",    "-displayfd",
                                 "1",       "-nolisten",   "tcp",      "-auth",   authority,
                                 "-screen", "0",           "64x64x24", "-noreset"};
  std::vector<char*> argv(words.size() + 1, nullptr);
  for (std::size_t n = 0; n < words.size(); ++n) argv[n] = words[n].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, announcement, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  // In a session of its own, it is spared the terminal's Ctrl-C, after which frames are still
  // drawn.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  pid_t server = 0;
  const int error = posix_spawnp(&server, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? server : 0;
}

std::string read_line(int descriptor) {
  std::string line;
  char byte = 0;
  while (TEMP_FAILURE_RETRY(read(descriptor, &byte, 1)) == 1 && byte != '\n') line += byte;
  return line;
}

}  // namespace

VirtualDisplay::Descriptor::Descriptor(int opened) : number(checked(opened)) {}
VirtualDisplay::Descriptor::~Descriptor() { close(number); }

VirtualDisplay::Variable::Variable(const char* variable, const std::string& value)
    : name(variable) {
  if (const char* old = std::getenv(name)) before = old;
  setenv(name, value.c_str(), 1);
}

VirtualDisplay::Variable::~Variable() {
  if (before) {
    setenv(name, before->c_str(), 1);
  } else {
    unsetenv(name);
  }
}

VirtualDisplay::VirtualDisplay(const std::string& option)
    : authority_file_(memfd_create("Xauthority", MFD_CLOEXEC)) {
  const std::string entry = authority_entry();
  checked(write(authority_file_.number, entry.data(), entry.size()));
  const std::string authority = fmt::format("/proc/{}/fd/{}", getpid(), authority_file_.number);

  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC));
  const Descriptor reading(ends[0]);
  server_ = spawn_server(authority, Descriptor(ends[1]).number);
  const std::string number = read_line(reading.number);
  if (number.empty()) {
    stop();
    throw InputError(option,
                     "ParaView needs an X display; there is none, and Xvfb did not start. "
                     "Install Xvfb (the package xvfb), or set DISPLAY");
  }
  display_.emplace("DISPLAY", ":" + number);
  authority_.emplace("XAUTHORITY", authority);
}

VirtualDisplay::~VirtualDisplay() { stop(); }

void VirtualDisplay::stop() const {
  if (server_ == 0) return;
  kill(server_, SIGTERM);
  TEMP_FAILURE_RETRY(waitpid(server_, nullptr, 0));
}

}  // namespace yeescope
