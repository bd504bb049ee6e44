#include "adaptor/engine.h"

#include <vtkInSituInitializationHelper.h>
#include <vtkPVTrivialProducer.h>
#include <vtkPVVersion.h>
#include <vtkPythonInterpreter.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <limits>

#include "adaptor/channel_grid.h"
#include "adaptor/script_pipeline.h"
#include "yeescope/error.h"

#ifdef YEESCOPE_PARAVIEW_MPI
#include <vtk_mpi.h>
#endif

namespace yeescope::catalyst {
namespace {

using InSitu = vtkInSituInitializationHelper;

// ParaView and its Python each take over the signals by which a run is ended in good order.
template <class Action>
void keeping_signal_handlers(Action action) {
  struct sigaction interrupt{};
  struct sigaction terminate{};
  sigaction(SIGINT, nullptr, &interrupt);
  sigaction(SIGTERM, nullptr, &terminate);
  action();
  sigaction(SIGINT, &interrupt, nullptr);
  sigaction(SIGTERM, &terminate, nullptr);
}

// Frames arrive stitched, so ParaView works alone, whatever other ranks there are.
vtkTypeUInt64 lone_communicator() {
#ifdef YEESCOPE_PARAVIEW_MPI
  int initialised = 0;
  MPI_Initialized(&initialised);
  if (initialised != 0) return MPI_Comm_c2f(MPI_COMM_SELF);
  // ParaView will initialise MPI. One process needs no daemon and no listening socket for that.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "self", 0);
#endif
  return 0;
}

void start_paraview() {
#if PARAVIEW_VERSION_MAJOR >= 6
  InSitu::Initialize(lone_communicator(), {});
#else
  InSitu::Initialize(lone_communicator());
#endif
}

// In inspect mode, sys.exit() is an exception like any other. Otherwise it would end the solve.
void start_python() {
  setenv("PYTHONINSPECT", "1", 1);
  vtkPythonInterpreter::Initialize();
  vtkPythonInterpreter::RunSimpleString("import os; os.environ.pop('PYTHONINSPECT', None)");
}

vtkSMSessionProxyManager* proxies() {
  return vtkSMProxyManager::GetProxyManager()->GetActiveSessionProxyManager();
}

vtkPVTrivialProducer* producer_of(vtkSMProxy* proxy) {
  return vtkPVTrivialProducer::SafeDownCast(proxy->GetClientSideObject());
}

}  // namespace

Engine::Engine() {
  static std::atomic_flag used;
  if (used.test_and_set()) throw InputError("Catalyst", "ParaView starts only once in a process");
  keeping_signal_handlers(start_paraview);
  keeping_signal_handlers(start_python);
}

Engine::~Engine() { keeping_signal_handlers(InSitu::Finalize); }

void Engine::add_channel(const FrameChannel& channel) {
  const auto proxy = vtkSmartPointer<vtkSMSourceProxy>::Take(
      vtkSMSourceProxy::SafeDownCast(proxies()->NewProxy("sources", "PVTrivialProducer")));
  proxy->UpdateVTKObjects();
  producer_of(proxy)->SetOutput(make_grid(channel));
  InSitu::SetProducer(channel.name, proxy);
  channels_.push_back(channel.name);
}

void Engine::add_pipeline(vtkInSituPipeline* pipeline) {
  pipelines_.push_back("script" + std::to_string(pipelines_.size()));
#if PARAVIEW_VERSION_MAJOR >= 6
  pipeline->SetName(pipelines_.back().c_str());
#endif
  InSitu::AddPipeline(pipeline);
}

void Engine::publish(const Frame& frame) {
  for (const FrameChannel& channel : frame.channels) {
    // Left alone, the geometry makes no filter on it run again.
    if (channel.kind == FrameChannel::Kind::geometry) continue;
    vtkSMSourceProxy* proxy = InSitu::GetProducer(channel.name);
    producer_of(proxy)->SetOutput(make_grid(channel), frame.time);
    InSitu::MarkProducerModified(proxy);
  }
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): not with ParaView 6
void Engine::execute(std::int64_t step, double time) const {
  const int cycle = static_cast<int>(std::min<std::int64_t>(step, std::numeric_limits<int>::max()));
  // Built without Conduit, ParaView logs an error about steering here. The scripts are still heard.
  const LogVerbosity silent(vtkLogger::VERBOSITY_OFF);
#if PARAVIEW_VERSION_MAJOR >= 6
  InSitu::ExecutePipelines(cycle, time, pipelines_);
#else
  InSitu::ExecutePipelines(cycle, time);
#endif
}

std::vector<std::string> Engine::unknown_channels() {
  std::vector<std::string> names;
  const vtkNew<vtkSMProxyIterator> source;
  source->SetSessionProxyManager(proxies());
  source->SetModeToOneGroup();
  for (source->Begin("sources"); source->IsAtEnd() == 0; source->Next()) {
    const std::string name = source->GetKey();
    auto* producer = vtkTrivialProducer::SafeDownCast(source->GetProxy()->GetClientSideObject());
    // One with a default name is the script's own, to be filled later.
    if (producer == nullptr || name.find("TrivialProducer") != std::string::npos) continue;
    vtkDataObject* data = producer->GetOutputDataObject(0);
    if (data == nullptr || data->GetNumberOfElements(vtkDataObject::POINT) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace yeescope::catalyst
