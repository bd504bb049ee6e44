// The whole library:
//
//   const yeescope::Plan plan(yeescope::Scene::load("scene.json"));
//   const yeescope::Result result = yeescope::run(plan, "result");
#pragma once

#include "yeescope/declarations.h"
#include "yeescope/error.h"
#include "yeescope/run.h"
#include "yeescope/version.h"
