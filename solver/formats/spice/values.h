// What an element's card says after its nodes.
#pragma once

#include "formats/spice/definitions.h"
#include "formats/spice/expression.h"
#include "formats/spice/netlist.h"

namespace yeescope::spice {

/// Refuses a device that is not linear, and a card with too few words.
void check_form(const Card& card);

/// All of an element but its name and what it is connected to, for `copies` of it in parallel.
Element read_values(const Card& card, const Definition& definition, Scope& scope, double copies);

/// Of a V or an I.
SourceShape read_shape(const Card& card, Scope& scope);

/// The value of the card's `name=`, if it has one.
double option_of(const Card& card, std::string_view name, double otherwise, Scope& scope);

/// The card's `m=`, which is positive, or else 1.
double multiplier_of(const Card& card, Scope& scope);

}  // namespace yeescope::spice
