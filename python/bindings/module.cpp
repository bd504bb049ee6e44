// The library as Python sees it. The package in python/yeescope gives it types and NumPy arrays.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "yeescope/yeescope.h"

namespace yeescope::python {
namespace {

namespace py = pybind11;
using Path = std::filesystem::path;
using Unlocked = py::call_guard<py::gil_scoped_release>;

/// Numbers that NumPy takes without a copy.
struct Values {
  std::vector<double> numbers;
};

/// Lets Python follow a solve that runs without the interpreter's lock. An exception of Python's,
/// Ctrl-C among them, ends the solve in good order, and is raised once the result is written.
class Follower {
 public:
  explicit Follower(py::function callback) : callback_(std::move(callback)) {}

  template <class Solve>
  auto follow(const Solve& solve) {
    const std::function<bool(const Progress&)> on_progress = std::bind_front(&Follower::look, this);
    auto result = [&] {
      const py::gil_scoped_release unlocked;
      return solve(on_progress);
    }();
    if (error_) std::rethrow_exception(error_);
    return result;
  }

 private:
  bool look(const Progress& progress) {
    const py::gil_scoped_acquire locked;
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      return !error_ && callback_(progress.steps, progress.energy_ratio, progress.cells_per_second,
                                  progress.seconds, progress.seconds_left)
                            .cast<bool>();
    } catch (const py::error_already_set&) {
      error_ = std::current_exception();
      return false;
    }
  }

  py::function callback_;
  std::exception_ptr error_;
};

template <class Enum, std::size_t Count>
Enum choice(const char* place, const std::string& word,
            const std::array<const char*, Count>& names) {
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string known;
  for (const char* name : names) known.append(known.empty() ? "" : ", ").append(name);
  throw InputError(place, "\"" + word + "\" is none of " + known);
}

PlanOptions plan_options(std::vector<std::string> devices, int shards, std::vector<int> slabs,
                         const std::string& schedule, int steps_per_sweep, bool ring, bool overlap,
                         int threads) {
  return {.devices = std::move(devices),
          .shards = shards,
          .slabs = std::move(slabs),
          .schedule = choice<Schedule>("schedule", schedule, kScheduleNames),
          .steps_per_sweep = steps_per_sweep,
          .overlap = overlap,
          .threads = threads,
          .ring = ring};
}

py::list columns_of(Table table) {
  py::list columns;
  for (Column& column : table.columns) {
    columns.append(py::make_tuple(column.name, column.unit, Values{std::move(column.values)}));
  }
  return columns;
}

py::list arrays_of(const Result& result) {
  py::list arrays;
  for (const ArrayInfo& array : result.arrays()) {
    py::list sets;
    for (const DatasetInfo& set : array.datasets) {
      sets.append(py::make_tuple(set.name, set.unit, set.shape));
    }
    const Column& frames = array.frames;
    arrays.append(py::make_tuple(array.name, frames.name, frames.unit, frames.values, sets));
  }
  return arrays;
}

std::pair<Values, std::array<std::vector<double>, 3>> read_box(
    const Result& result, const std::string& array, const std::string& dataset, std::size_t frame,
    std::array<int, 3> begin, std::array<int, 3> end) {
  Volume volume = result.read(array, dataset, {.frame = frame, .points = PointBox{begin, end}});
  return {Values{std::move(volume.values)}, std::move(volume.coordinates)};
}

void bind_scenes(py::module_& module) {
  py::class_<Scene>(module, "Scene")
      .def(py::init(&Scene::parse))
      .def_static("load", py::overload_cast<const Path&, const Overrides&>(&Scene::load))
      .def("json", &Scene::json)
      .def("folder", &Scene::folder)
      .def("parameters", [](const Scene& scene) { return scene.spec().parameters; });
  py::class_<PlanOptions>(module, "PlanOptions").def(py::init(&plan_options));
  py::class_<Plan>(module, "Plan")
      .def(py::init<Scene, const PlanOptions&>(), Unlocked())
      .def("json", &Plan::json);
  module.def("machine_json", [] { return Machine::detect().json(); }, Unlocked());
  module.def("checkpoint_scene", [](const Path& folder, std::optional<std::int64_t> steps,
                                    std::optional<double> time, std::optional<double> decay) {
    return Checkpoint(folder).scene({steps, time, decay});
  });
}

void bind_results(py::module_& module) {
  py::class_<Values>(module, "Values", py::buffer_protocol()).def_buffer([](Values& values) {
    return py::buffer_info(values.numbers.data(), std::ssize(values.numbers));
  });
  py::class_<Result>(module, "Result")
      .def(py::init<Path>())
      .def("folder", &Result::folder)
      .def("scene", &Result::scene)
      .def("runs", &Result::runs)
      .def("touchstone_file",
           [](const Result& result) {
             const Path file = result.touchstone_file();
             return file.empty() ? std::nullopt : std::optional(file);
           })
      .def("table_names", &Result::table_names)
      .def("table", [](const Result& result,
                       const std::string& name) { return columns_of(result.table(name)); })
      .def("far_field",
           [](const Result& result, const std::string& name, std::vector<double> theta,
              std::vector<double> phi) {
             return columns_of(result.far_field(name, {std::move(theta), std::move(phi)}));
           })
      .def("arrays", &arrays_of)
      .def("read", &read_box, Unlocked());
}

void bind_solving(py::module_& module) {
  module.def("solve", [](const Plan& plan, const Path& folder, bool resuming, bool replace,
                         double checkpoint_every, bool keep_checkpoint, py::function progress) {
    return Follower(std::move(progress)).follow([&](const auto& on_progress) {
      return (resuming ? resume : run)(
          plan, folder,
          {.replace = replace,
           .on_progress = on_progress,
           .checkpoints = {
               .every_seconds = checkpoint_every, .on_stop = true, .keep = keep_checkpoint}});
    });
  });
  module.def("sweep", [](const Scene& scene,
                         const std::vector<std::pair<std::string, std::vector<double>>>& over,
                         const Path& folder, const PlanOptions& plan, int devices_per_run,
                         bool replace, double checkpoint_every, py::function progress) {
    std::vector<SweptParameter> parameters;
    parameters.reserve(over.size());
    for (const auto& [name, values] : over) parameters.push_back({name, values});
    return Follower(std::move(progress)).follow([&](const auto& on_progress) {
      return sweep(scene, parameters, folder,
                   {.plan = plan,
                    .devices_per_run = devices_per_run,
                    .replace = replace,
                    .checkpoint_seconds = checkpoint_every,
                    .on_progress = on_progress});
    });
  });
}

/// The buffer must outlive what this gives.
std::span<const double> doubles_in(const py::buffer_info& buffer) {
  if (buffer.format != "d" || buffer.ndim != 1 ||
      (buffer.size > 1 && buffer.strides[0] != sizeof(double))) {
    throw py::type_error("expected one contiguous row of float64");
  }
  return {static_cast<const double*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

py::tuple evaluate(DesignProblem& problem, const py::buffer& density, bool gradient,
                   std::optional<double> sharpness, py::function progress) {
  const py::buffer_info buffer = density.request();
  const std::span values = doubles_in(buffer);
  Evaluation found = Follower(std::move(progress)).follow([&](const auto& on_progress) {
    return problem.evaluate(values, {gradient, sharpness, on_progress});
  });
  const Summary& summary = found.summary;
  return py::make_tuple(found.objective, found.goals, Values{std::move(found.gradient)},
                        kEndingNames[static_cast<std::size_t>(summary.ended_by)],
                        summary.divergence, summary.warnings);
}

void bind_designs(py::module_& module) {
  py::class_<DesignProblem>(module, "DesignProblem")
      .def(py::init([](const Scene& scene, PlanOptions options) {
        const py::gil_scoped_release unlocked;
        options.gradients = true;
        return std::make_unique<DesignProblem>(Plan(scene, options));
      }))
      .def("method",
           [](const DesignProblem& problem) {
             return kAdjointMethodNames[static_cast<std::size_t>(problem.config().method)];
           })
      .def("warnings",
           [](const DesignProblem& problem) { return problem.plan().config().warnings; })
      .def("shapes",
           [](const DesignProblem& problem) {
             py::dict shapes;
             for (const Design& design : problem.plan().scene().spec().designs) {
               shapes[py::str(design.name)] = py::tuple(py::cast(design.pixels));
             }
             return shapes;
           })
      .def("density", [](const DesignProblem& problem) { return Values{problem.density()}; })
      .def("meshed",
           [](const DesignProblem& problem, const py::buffer& density,
              std::optional<double> sharpness) {
             return Values{problem.meshed(doubles_in(density.request()), sharpness)};
           })
      .def("evaluate", &evaluate)
      .def("save", [](const DesignProblem& problem, const py::buffer& density, const Path& folder) {
        return save_design(problem, doubles_in(density.request()), folder);
      });
  module.def("optimize", [](const Scene& scene, const Path& folder, const PlanOptions& plan,
                            bool replace, py::function progress) {
    return Follower(std::move(progress)).follow([&](const auto& on_progress) {
      return optimize(scene, folder,
                      {.plan = plan, .replace = replace, .on_progress = on_progress});
    });
  });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const py::object type = py::module_::import("yeescope._errors").attr("InputError");
    // A message may quote a path that is not UTF-8.
    const auto text = [](const std::string& bytes) {
      return py::bytes(bytes).attr("decode")("utf-8", "replace");
    };
    PyErr_SetObject(type.ptr(), type(text(error.what()), text(error.place())).ptr());
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = kVersion;
  py::register_local_exception_translator(translate);
  bind_scenes(module);
  bind_results(module);
  bind_solving(module);
  bind_designs(module);
}

}  // namespace yeescope::python
