#include "yeescope/adaptor.h"

#include <vtkSmartPointer.h>

#include "adaptor/display.h"
#include "adaptor/engine.h"
#include "adaptor/script_pipeline.h"
#include "yeescope/error.h"

namespace yeescope::catalyst {
namespace {

std::string quoted_list(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "\"" : ", \"") + name + '"';
  return text;
}

class CatalystConsumer final : public FrameConsumer {
 public:
  explicit CatalystConsumer(std::vector<CatalystScript> scripts) : scripts_(std::move(scripts)) {}

  void start(const SceneSpec& /*scene*/, const Frame& blank,
             const std::string& /*folder*/) override {
    engine_ = std::make_unique<Engine>();
    for (const FrameChannel& channel : blank.channels) engine_->add_channel(channel);
    for (const CatalystScript& script : scripts_) load(script);
    for (const auto& pipeline : pipelines_) pipeline->expect_frames();
  }

  void consume(const Frame& frame) override {
    Engine::publish(frame);
    engine_->execute(frame.step, frame.time);
  }

  std::vector<std::string> finish() override {
    std::vector<std::string> warnings;
    for (const auto& pipeline : pipelines_) {
      pipeline->Finalize();
      if (pipeline->failure().empty()) continue;
      warnings.push_back(pipeline->label() + ": " + pipeline->failure());
    }
    pipelines_.clear();  // they hold Python objects, so they go before the engine
    engine_.reset();
    return warnings;
  }

 private:
  void load(const CatalystScript& script) {
    const auto& pipeline = pipelines_.emplace_back(vtkSmartPointer<ScriptPipeline>::New());
    pipeline->load(script);
    engine_->add_pipeline(pipeline);
    engine_->execute(0, 0);
    // Whatever else went wrong in the script probably followed from this.
    if (const std::vector<std::string> unknown = Engine::unknown_channels(); !unknown.empty()) {
      throw InputError(script.label, "there is no channel " + quoted_list(unknown) +
                                         "; this scene has " + quoted_list(engine_->channels()));
    }
    if (!pipeline->failure().empty()) throw InputError(script.label, pipeline->failure());
  }

  std::vector<CatalystScript> scripts_;
  std::unique_ptr<Engine> engine_;
  std::vector<vtkSmartPointer<ScriptPipeline>> pipelines_;
};

std::unique_ptr<FrameConsumer> make_consumer(std::vector<CatalystScript> scripts) {
  return std::make_unique<CatalystConsumer>(std::move(scripts));
}

}  // namespace
}  // namespace yeescope::catalyst

extern "C" const yeescope::Adaptor yeescope_adaptor{yeescope::catalyst::can_render,
                                                    yeescope::catalyst::make_consumer};
