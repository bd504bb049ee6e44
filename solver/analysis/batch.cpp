#include "analysis/batch.h"

#include "plan/shard_plan.h"
#include "scene/constants.h"

namespace yeescope {

Batch::Batch(const Model& model)
    : model_(&model),
      band_offsets_(band_offsets(model)),
      tap_count_(std::ssize(model.monitors.taps)),
      taps_(model.stop.batch * tap_count_) {
  waves_.reserve(model.stop.batch);
  samples_.reserve(model.stop.batch);
  weights_.reserve(model.stop.batch);
  phases_.reserve(samples_per_batch(model) * band_offsets_.back());
}

void Batch::prepare(const Course& course, Index first) {
  course_ = course;
  first_ = first;
  const Index batch = model_->stop.batch;
  waves_.resize(std::min(batch - first % batch, course.end - first));
  samples_.clear();
  weights_.clear();
  for (int step = 0; step < steps(); ++step) {
    waves_[step] = model_->excitation.at(first + step);
    if (!samples_after(first + step + 1)) continue;
    samples_.push_back(step);
    weights_.push_back(model_->sampling.weight(first + step + 1));
  }
  phases_.resize(samples_.size() * band_offsets_.back());
  if (samples_.empty()) return;
  for (int band = 0; band < std::ssize(model_->monitors.bands); ++band) add_phases(band);
}

// The phase is found afresh in each batch and then turned from sample to sample, which is many
// times cheaper and cannot drift. A batch that is resumed midway still turns it from the start.
void Batch::add_phases(int band) {
  const std::vector<double>& frequencies = model_->monitors.bands[band];
  const Index stride = model_->sampling.stride;
  const Index next = first_ + samples_[0] + 1;
  const Index start = std::max(first_ - first_ % model_->stop.batch, model_->sampling.first);
  const Index skipped = (next - start - 1) / stride;
  for (std::size_t f = 0; f < frequencies.size(); ++f) {
    const double angle = 2 * kPi * frequencies[f] * model_->time_step.seconds;
    const Complex turn = std::polar(1.0, angle * static_cast<double>(stride));
    const Complex half_back = std::polar(1.0, -angle / 2);
    Complex phase = std::polar(1.0, angle * static_cast<double>(next - skipped * stride));
    for (Index n = 0; n < skipped; ++n) phase *= turn;
    for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
      const auto at = phases_.begin() + phase_offset(sample, band) + static_cast<Index>(f);
      at[0] = weights_[sample] * phase;
      at[std::ssize(frequencies)] = at[0] * half_back;
      phase *= turn;
    }
  }
}

std::span<const Complex> Batch::phases(std::size_t sample, int band, Field field) const {
  const std::size_t count = model_->monitors.bands[band].size();
  return phases().subspan(phase_offset(sample, band) + field * count, count);
}

}  // namespace yeescope
