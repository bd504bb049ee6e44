#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "yeescope/frames.h"

class vtkInSituPipeline;

namespace yeescope::catalyst {

/// ParaView's in-situ engine, from its start to its end.
class Engine {
 public:
  Engine();
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  void add_channel(const FrameChannel& channel);
  void add_pipeline(vtkInSituPipeline* pipeline);
  /// Gives the channels their values in this frame.
  static void publish(const Frame& frame);
  /// Initialises the pipelines that are new, and executes those that have not failed.
  void execute(std::int64_t step, double time) const;

  [[nodiscard]] const std::vector<std::string>& channels() const { return channels_; }
  /// The names of the empty inputs that scripts got by asking for channels that do not exist.
  [[nodiscard]] static std::vector<std::string> unknown_channels();

 private:
  std::vector<std::string> channels_;
  std::vector<std::string> pipelines_;
};

}  // namespace yeescope::catalyst
