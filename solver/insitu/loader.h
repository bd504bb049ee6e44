#pragma once

namespace yeescope {

/// Throws `InputError` unless the Catalyst adaptor, and so ParaView's libraries, can be loaded.
void check_catalyst_adaptor();

}  // namespace yeescope
