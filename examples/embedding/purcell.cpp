// Builds a scene in code, solves it into the folder given, and prints a dipole's Purcell factor.
#include <yeescope/yeescope.h>

#include <iostream>

int main(int argc, char** argv) try {
  using namespace yeescope;
  const SceneSpec spec{.domain = {{-0.05, -0.05, -0.05}, {0.05, 0.05, 0.05}},
                       .grid = {.step = Vec3{0.01, 0.01, 0.01}},
                       .frequencies = {1e9},
                       .sources = {{"feed", DipoleSource{{0, 0, 0.005}, {0, 0, 1}}}},
                       .monitors = {{"emitted", EmissionMonitor{"feed"}}}};
  const Plan plan{Scene(spec)};
  const Result result = run(plan, argc > 1 ? argv[1] : "result");
  std::cout << result.table("emitted")["purcell"][0] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
