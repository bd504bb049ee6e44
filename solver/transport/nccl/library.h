#pragma once

#include <nccl.h>

namespace yeescope::nccl {

/// NCCL is loaded when it is first needed, since it is large and most runs do without it.
struct Library {
  decltype(&ncclGetErrorString) error_string;
  decltype(&ncclGetVersion) get_version;
  decltype(&ncclGetLastError) last_error;
  decltype(&ncclGetUniqueId) get_unique_id;
  decltype(&ncclCommInitRank) init_rank;
  decltype(&ncclCommDestroy) destroy;
  decltype(&ncclCommAbort) abort;
  decltype(&ncclCommGetAsyncError) async_error;
  decltype(&ncclCommCount) count;
  decltype(&ncclCommUserRank) user_rank;
  decltype(&ncclCommCuDevice) device;
  decltype(&ncclGroupStart) group_start;
  decltype(&ncclGroupEnd) group_end;
  decltype(&ncclSend) send;
  decltype(&ncclRecv) receive;
  decltype(&ncclAllGather) all_gather;
};

/// Throws `InputError` if there is none.
const Library& library();

}  // namespace yeescope::nccl
