#include <fmt/format.h>

#include "support/random_scene.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

std::string with_domain(std::string_view keys) {
  return fmt::format(R"({{"domain": {{"min": [0, 0, 0], "max": [1, 1, 1]}}, {}}})", keys);
}

TEST(Parse, TurnsUnitsAndExpressionsIntoSi) {
  const SceneSpec spec = Scene::parse(R"({
    "parameters": {"half": "width / 2", "width": 10},
    "domain": {"min": ["-half", 0, 0], "max": ["half", "sind(30) * 2", "sqrt(pi^2) / pi"]},
    "frequencies": {"from": 1, "to": 2, "count": "0.3 / 0.1"},
    "run": {"time": 5},
    "units": {"length": "mil", "frequency": "MHz", "time": "ns"}
  })")
                             .spec();
  EXPECT_DOUBLE_EQ(spec.domain.min[0], -127e-6);
  EXPECT_DOUBLE_EQ(spec.domain.max[1], 25.4e-6);
  EXPECT_DOUBLE_EQ(spec.domain.max[2], 25.4e-6);
  EXPECT_EQ(spec.frequencies, (std::vector{1e6, 1.5e6, 2e6}));
  EXPECT_EQ(spec.run.time, 5e-9);
}

TEST(Parse, OverridesReachDependentParametersAndTheKeptDocument) {
  const std::string text =
      with_domain(R"("parameters": {"a": 1, "b": "a * 3"}, "frequencies": ["b"])");
  const Scene scene = Scene::parse(text, {{"a", "2"}});
  EXPECT_EQ(scene.spec().frequencies, std::vector{6.0});
  EXPECT_EQ(Scene::parse(scene.json()).spec().frequencies, std::vector{6.0});
  EXPECT_THAT(scene.json(), HasSubstr("a * 3"));
  EXPECT_EQ(Scene::parse(text, {{"b", "a + 4"}}).spec().frequencies, std::vector{5.0});
  EXPECT_THAT(refusal([&] { Scene::parse(text, {{"aa", "2"}}); }),
              AllOf(StartsWith("--set"), HasSubstr("nearest is \"a\"")));
}

TEST(Parse, ReadsAFileAsAWindowsEditorSavesIt) {
  const Scene scene =
      Scene::parse("\xEF\xBB\xBF// a note\r\n" +
                   with_domain("/* out of order */\r\n\"frequencies\": [3, 1, 3.0]") + "\r\n");
  EXPECT_EQ(scene.spec().frequencies, (std::vector{1.0, 3.0}));
}

TEST(Parse, ASceneBuiltInCodeSurvivesItsOwnJson) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const SceneSpec spec = random_scene(seed, {4, 4, 4});
    const SceneSpec again = Scene::parse(Scene(spec).json()).spec();
    EXPECT_EQ(again.grid.x, spec.grid.x);
    EXPECT_EQ(again.materials.at("lossy").conductivity, spec.materials.at("lossy").conductivity);
    EXPECT_EQ(again.sources.back().phase, spec.sources.back().phase);
    EXPECT_EQ(again.monitors.size(), spec.monitors.size());
    EXPECT_EQ(again.run.precision, spec.run.precision);
  }
  SceneSpec bad = dipole_scene(4);
  bad.sources[0].amplitude = NAN;
  EXPECT_THAT(refusal([&] { Scene{bad}; }), StartsWith("sources[0].amplitude: "));
}

TEST(Parse, NamesThePathAndTheCauseOfEveryFault) {
  const std::vector<std::array<const char*, 3>> faults{
      {R"("frequncies": [1])", "frequncies", R"(nearest is "frequencies")"},
      {R"("objects": [{"shape": "sphere", "centre": [0, 0, 0]}])", "objects[0].centre",
       R"(nearest is "center")"},
      {R"("objects": [{"shap": "box"}])", "objects[0].shap", R"(nearest is "shape")"},
      {R"("objects": [{"shape": "ball"}])", "objects[0].shape", "sphere"},
      {R"("objects": [{"shape": "sphere", "center": [0, 0, 0], "material": "pec"}])",
       "objects[0].radius", "required"},
      {R"("objects": [{"shape": "sphere", "center": [0, 0], "radius": 1, "material": "pec"}])",
       "objects[0].center", "needs 3 items"},
      {R"("objects": [{"shape": "sphere", "center": [0, 0, 0], "radius": 0, "material": "pec"}])",
       "objects[0].radius", "> 0"},
      {R"("objects": [{"shape": "box", "min": [0, 1, 0], "max": [1, 0, 1], "material": "pec"}])",
       "objects[0].max", "along y"},
      {R"("objects": [{"shape": "box", "min": [0, 0, 0], "max": [1, 1, 1], "material": "PEC"}])",
       "objects[0].material", R"(nearest is "pec")"},
      {R"("objects": {})", "objects", "expected list"},
      {R"("materials": {"m": {"permittivity": [1, -2, 1]}})", "materials.m.permittivity[1]", "> 0"},
      {R"("materials": {"m": {"conductivity": true}})", "materials.m.conductivity", "found true"},
      {R"("materials": {"pec": {}})", "materials.pec", "built in"},
      {R"("units": {"frequency": "ghz"})", "units.frequency", R"(nearest is "GHz")"},
      {R"("units": {"frequency": "GHZ"})", "units.frequency", R"(nearest is "GHz")"},
      {R"("units": {"length": "Mm"})", "units.length", R"(nearest is "mm")"},
      {R"("units": {"length": "µm"})", "units.length", R"(nearest is "um")"},
      {R"("units": {"time": "μs"})", "units.time", R"(nearest is "us")"},
      {"\"frequencies\": [1,\r\n]", "frequencies[1]", "remove the comma"},
      {R"("grid": {"step": 1, })", "grid", "remove the comma"},
      {"\"description\": \"25 \xB0\"", "description", "UTF-8"},
      {R"("parameters": {"λ": 1})", "parameters.λ", "ASCII"},
      {R"("grid": {"step": NaN})", "grid.step", "not valid JSON"},
      {R"("grid": {"step": 1e999})", "grid.step", "overflow"},
      {R"("grid": {"step": "1 / 0"})", "grid.step", "not finite"},
      {R"("grid": {"step": "0,5"})", "grid.step", "with a point"},
      {R"("grid": {"step": ""})", "grid.step", "cannot evaluate"},
      {R"("grid": {"step": 1, "step": 2})", "grid.step", "twice"},
      {R"("grid": {"x": [0, 0.6, 0.5, 1]})", "grid.x", "item 2"},
      {R"("parameters": {"size": 1}, "grid": {"step": "sise / 2"})", "grid.step",
       R"(nearest is "size")"},
      {R"("parameters": {"a": "b", "b": "a"})", "parameters.a", "a -> b -> a"},
      {R"("parameters": {"a b": 1})", "parameters.a b", "letters"},
      {R"("boundaries": {"x": {"type": "pec", "layers": 3}})", "boundaries.x.layers", "cpml"},
      {R"("frequencies": [1, 0])", "frequencies[1]", "> 0"},
      {R"("frequencies": {"from": 1, "to": 2, "count": 1e9})", "frequencies.count", "100000"},
      {R"("sources": [{"type": "dipole", "position": [0, 0, 0], "polarization": [0, 0, 0]}])",
       "sources[0].polarization", "zero"},
      {R"("monitors": [{"name": "a", "type": "fields"}, {"name": "a", "type": "fields"}])",
       "monitors[1].name", "monitors[0]"},
      {R"("monitors": [{"name": "a\nb", "type": "fields"}])", "monitors[0].name", "line break"},
      {R"("monitors": [{"name": "a", "type": "emission", "source": "d"}])", "monitors[0].source",
       "unknown dipole"},
      {R"("waveform": {"type": "table", "times": [0, 1], "values": [1, 2, 3]})", "waveform.values",
       "3 items"},
      {R"("run": {"steps": 1.5})", "run.steps", "integer"},
      {R"("run": {"decay": 1})", "run.decay", "< 1"},
      {R"("version": 2, "lasers": [])", "version", "newer"},
  };
  for (const auto& [keys, path, cause] : faults) {
    EXPECT_THAT(refusal([text = with_domain(keys)] { Scene::parse(text); }),
                AllOf(StartsWith(path + std::string(": ")), HasSubstr(cause)));
  }
}

TEST(Parse, RefusesWhatIsPastALimit) {
  EXPECT_THAT(refusal([] { Scene::parse(std::string(100'000, '[')); }),
              HasSubstr("nested over 32"));
  EXPECT_THAT(refusal([] { Scene::load("/dev/zero"); }), HasSubstr("64 MiB"));
  EXPECT_THAT(refusal([] { Scene::load("no-such-scene.json"); }),
              StartsWith("no-such-scene.json: cannot be read"));
}

}  // namespace
}  // namespace yeescope::test
