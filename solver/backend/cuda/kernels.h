// Each starts its kernel on a stream of the current GPU, for Real = float and double.
#pragma once

#include <cuda_runtime_api.h>

#include "kernels/launch.h"

namespace yeescope::cuda {

template <class Real>
void start(const HalfStepArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const SweepArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const CoupledArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const DenseArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const LumpedArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const SampleArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const SpectrumArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const CorrelateArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const SpectralProductArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const EnergyArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const HaloTurnArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const GhostArgs<Real>& args, cudaStream_t stream);
template <class Real>
void start(const SeamStepArgs<Real>& args, cudaStream_t stream);

}  // namespace yeescope::cuda
