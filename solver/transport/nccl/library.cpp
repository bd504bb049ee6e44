#include "transport/nccl/library.h"

#include <dlfcn.h>

#include "yeescope/error.h"

namespace yeescope::nccl {
namespace {

Library load() {
  const auto require = [](void* found) {
    if (found != nullptr) return found;
    throw InputError("--transport", std::string("cannot load NCCL 2.13 or newer: ") + dlerror());
  };
  void* module = require(dlopen("libnccl.so.2", RTLD_NOW));
  Library nccl{};
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(require(dlsym(module, name)));
  };
  find(nccl.error_string, "ncclGetErrorString");
  find(nccl.get_version, "ncclGetVersion");
  find(nccl.last_error, "ncclGetLastError");
  find(nccl.get_unique_id, "ncclGetUniqueId");
  find(nccl.init_rank, "ncclCommInitRank");
  find(nccl.destroy, "ncclCommDestroy");
  find(nccl.abort, "ncclCommAbort");
  find(nccl.async_error, "ncclCommGetAsyncError");
  find(nccl.count, "ncclCommCount");
  find(nccl.user_rank, "ncclCommUserRank");
  find(nccl.device, "ncclCommCuDevice");
  find(nccl.group_start, "ncclGroupStart");
  find(nccl.group_end, "ncclGroupEnd");
  find(nccl.send, "ncclSend");
  find(nccl.receive, "ncclRecv");
  find(nccl.all_gather, "ncclAllGather");
  return nccl;
}

}  // namespace

const Library& library() {
  static const Library loaded = load();
  return loaded;
}

}  // namespace yeescope::nccl
