// The whole library:
//
//   const yeescope::Plan plan(yeescope::Scene::load("scene.json"));
//   const yeescope::Result result = yeescope::run(plan, "result");
#pragma once

#include "yeescope/checkpoint.h"
#include "yeescope/columns.h"
#include "yeescope/compare.h"
#include "yeescope/declarations.h"
#include "yeescope/design.h"
#include "yeescope/error.h"
#include "yeescope/events.h"
#include "yeescope/expressions.h"
#include "yeescope/material_fit.h"
#include "yeescope/meshed.h"
#include "yeescope/modes.h"
#include "yeescope/optimize.h"
#include "yeescope/run.h"
#include "yeescope/surface.h"
#include "yeescope/sweep.h"
#include "yeescope/topology.h"
#include "yeescope/touchstone.h"
#include "yeescope/version.h"
#include "yeescope/wall.h"
