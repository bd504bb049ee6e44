#include "insitu/loader.h"

#include <dlfcn.h>

#include <filesystem>

#include "insitu/scripts.h"
#include "insitu/virtual_display.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The adaptor is at the same place beside this library in a build tree and in an installed one.
std::filesystem::path adaptor_file() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&adaptor_file), &library);
  return std::filesystem::absolute(library.dli_fname).parent_path() / "yeescope" / "catalyst" /
         "adaptor.so";
}

// The option to blame for what is wrong with ParaView itself.
std::string first_option(const CatalystOptions& options) {
  if (!options.scripts.empty()) return "--catalyst";
  return options.render ? "--render" : "--live";
}

// The module is never unloaded, which Python would not survive. Its symbols are global because
// Python's extension modules look for the interpreter's there.
const Adaptor& load_adaptor(const std::filesystem::path& file, const std::string& option) {
  void* module = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  const void* adaptor = module == nullptr ? nullptr : dlsym(module, kAdaptorSymbol);
  if (adaptor == nullptr) {
    throw InputError(option, std::string("cannot load the Catalyst adaptor: ") + dlerror());
  }
  return *static_cast<const Adaptor*>(adaptor);
}

/// Loads the adaptor in `start`, since VTK belongs to the thread that loaded it.
class CatalystLoader final : public FrameConsumer {
 public:
  explicit CatalystLoader(CatalystOptions options)
      : options_(std::move(options)), file_(adaptor_file()) {
    check_catalyst_options(options_);
    if (!std::filesystem::exists(file_)) {
      throw InputError(first_option(options_),
                       "this Yeescope was built without ParaView: there is no " + file_.string());
    }
  }

  void start(const SceneSpec& scene, const Frame& blank, const std::string& folder) override {
    auto scripts = list_scripts(options_, file_.parent_path(), scene, blank, folder);
    const Adaptor& adaptor = load_adaptor(file_, first_option(options_));
    auto session = std::make_unique<Session>();
    if (!adaptor.can_render()) session->display.emplace(first_option(options_));
    session->consumer = adaptor.make_consumer(std::move(scripts));
    session->consumer->start(scene, blank, folder);
    session_ = std::move(session);
  }

  void consume(const Frame& frame) override { session_->consumer->consume(frame); }

  std::vector<std::string> finish() override {
    const std::unique_ptr<Session> ending = std::move(session_);
    return ending->consumer->finish();
  }

 private:
  struct Session {
    std::optional<VirtualDisplay> display;  // outlives the consumer's windows
    std::unique_ptr<FrameConsumer> consumer;
  };

  CatalystOptions options_;
  std::filesystem::path file_;
  std::unique_ptr<Session> session_;
};

}  // namespace

void check_catalyst_adaptor() { load_adaptor(adaptor_file(), "--render"); }

std::unique_ptr<FrameConsumer> make_catalyst_consumer(const CatalystOptions& options) {
  return options.any() ? std::make_unique<CatalystLoader>(options) : nullptr;
}

}  // namespace yeescope
