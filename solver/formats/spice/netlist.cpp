#include "formats/spice/netlist.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <set>

#include "formats/spice/values.h"
#include "formats/text.h"
#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope::spice {
namespace {

constexpr int kDeepestInstance = 64;

void define_parameters(const Definition& definition, Scope& scope) {
  if (definition.header != nullptr) scope.define(*definition.header);
  for (const Card* card : definition.parameters) scope.define(*card);
}

struct Instance {
  const Definition* definition;
  Scope* scope;
  std::string prefix{};
  std::map<std::string, int> pins{};
  double copies = 1;
  int depth = 0;
};

class Expansion {
 public:
  Expansion(const Definitions& definitions, Netlist& netlist)
      : netlist_(netlist),
        globals_(definitions.global_nodes.begin(), definitions.global_nodes.end()) {}

  void expand_top(const Definition& definition, Scope& scope) {
    const Instance top{&definition, &scope};
    for (const std::string& pin : definition.pins) {
      netlist_.pins.push_back(pin_node(pin, top, *definition.header));
    }
    expand(top);
    for (const auto& [element, slot, name, card] : references_) {
      if (!elements_.contains(name)) {
        card->refuse(unknown_name("element", name, keys_of(elements_)));
      }
      netlist_.elements[element].refers_to[slot] = elements_[name];
      check_reference(netlist_.elements[element], netlist_.elements[elements_[name]], *card);
    }
  }

 private:
  struct Reference {
    std::size_t element;
    int slot;
    std::string name;
    const Card* card;
  };

  static void check_reference(const Element& user, const Element& used, const Card& card) {
    if (user.kind == 'k' && (used.kind != 'l' || used.value < 0)) {
      card.refuse(text::shown(used.name) + " is not an inductor of positive value");
    }
    if (user.kind == 'k' && user.refers_to[0] == user.refers_to[1]) {
      card.refuse("it couples an inductor to itself");
    }
    if (used.kind == 'k') card.refuse(text::shown(used.name) + " carries no current");
  }

  // Ground, a pin or a node that has been named before.
  [[nodiscard]] std::optional<int> known_node(const std::string& name, const Instance& in) const {
    if (name != "0" && in.pins.contains(name)) return in.pins.at(name);
    if (name == "0" || name == "gnd") return 0;
    const auto found = nodes_.find(full_name(name, in));
    return found == nodes_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::string full_name(const std::string& node, const Instance& in) const {
    return globals_.contains(node) ? node : in.prefix + node;
  }

  int node(const std::string& name, const Instance& in, const Card& card) {
    if (const std::optional<int> known = known_node(name, in)) return *known;
    const std::string full = full_name(name, in);
    netlist_.nodes.push_back({full, card.place, full == name});
    return nodes_[full] = int(netlist_.nodes.size()) - 1;
  }

  int pin_node(const std::string& name, const Instance& in, const Card& card) {
    const int found = node(name, in, card);
    netlist_.nodes[found].is_pin = true;
    return found;
  }

  void count(const Card& card) {
    if (++expanded_ <= kMostElements) return;
    card.refuse(fmt::format("the circuit has more than the limit of {} elements and instances",
                            kMostElements));
  }

  void expand(const Instance& in) {
    std::set<std::string> names;
    for (const Card* card : in.definition->elements) {
      check_form(*card);
      if (!names.insert(card->words[0]).second) card->refuse("another element has this name");
      if (card->words[0][0] == 'x') {
        add_instance(*card, in);
      } else {
        add_element(*card, in);
      }
    }
    for (const Card* card : in.definition->initial_voltages) set_initial_voltages(*card, in);
  }

  void set_initial_voltages(const Card& card, const Instance& in) {
    const auto voltages = std::size_t(std::ranges::count(card.words, "v"));
    if (voltages != card.assignments.size() || voltages + 1 != card.words.size()) {
      card.refuse("expected v(node)=value; an inductor takes ic= on its own line");
    }
    for (const auto& [name, value] : card.assignments) {
      const std::optional<int> found = known_node(name, in);
      if (!found || *found == 0) card.refuse(unknown_name("node", name, keys_of(nodes_)));
      netlist_.nodes[*found].initial = in.scope->evaluate(value, card);
    }
  }

  void add_element(const Card& card, const Instance& in) {
    Element element = read_values(card, *in.definition, *in.scope, in.copies);
    const std::vector<std::string>& words = card.words;
    element.name = in.prefix + words[0];
    element.top_level = in.depth == 0;
    const auto add = [&](const std::vector<std::string>& referred) {
      count(card);
      for (int slot = 0; slot < std::ssize(referred); ++slot) {
        references_.push_back({netlist_.elements.size(), slot, in.prefix + referred[slot], &card});
      }
      elements_[element.name] = int(netlist_.elements.size());
      netlist_.elements.push_back(element);
    };
    if (element.kind == 'k') {
      const std::size_t end = words.size() - (card.assigned("k") != nullptr ? 0 : 1);
      for (std::size_t a = 1; a < end; ++a) {
        for (std::size_t b = a + 1; b < end; ++b) add({words[a], words[b]});
      }
      return;
    }
    element.nodes = {node(words[1], in, card), node(words[2], in, card)};
    if (words[0].find_first_of("egs") == 0) {
      element.control_nodes = {node(words[3], in, card), node(words[4], in, card)};
    }
    add(words[0].find_first_of("fh") == 0 ? std::vector{words[3]} : std::vector<std::string>{});
  }

  void add_instance(const Card& card, const Instance& in) {
    count(card);
    const Definition& definition = in.definition->subcircuit(card.words.back(), card);
    if (in.depth == kDeepestInstance) {
      card.refuse(fmt::format("{} contains itself, or instances nest more than {} deep",
                              text::shown(definition.name), kDeepestInstance));
    }
    if (card.words.size() - 2 != definition.pins.size()) {
      card.refuse(fmt::format("it has {} nodes, and {} has {} pins", card.words.size() - 2,
                              text::shown(definition.name), definition.pins.size()));
    }
    Scope scope(in.scope);
    define_parameters(definition, scope);
    Instance inner{&definition, &scope,    in.prefix + card.words[0] + '.',
                   {},          in.copies, in.depth + 1};
    for (const auto& [name, value] : card.assignments) {
      if (scope.defines(name)) {
        scope.set(name, in.scope->evaluate(value, card));
      } else if (name == "m") {
        inner.copies *= multiplier_of(card, *in.scope);
      } else {
        card.refuse(unknown_name("parameter", name, scope.names()));
      }
    }
    for (std::size_t n = 0; n < definition.pins.size(); ++n) {
      inner.pins[definition.pins[n]] = pin_node(card.words[n + 1], in, card);
    }
    expand(inner);
  }

  Netlist& netlist_;
  std::set<std::string> globals_;
  std::map<std::string, int> nodes_;
  std::map<std::string, int> elements_;
  std::vector<Reference> references_;
  int expanded_ = 0;
};

const Definition& choose(const Definitions& definitions, const std::string& name,
                         const std::string& file) {
  const Definition& top = definitions.all.front();
  if (top.subcircuits.contains(name)) return *top.subcircuits.at(name);
  const std::vector<std::string> known = keys_of(top.subcircuits);
  if (!name.empty()) throw InputError(file, unknown_name("subcircuit", name, known));
  if (!top.elements.empty()) return top;
  if (known.size() == 1) return *top.subcircuits.begin()->second;
  if (known.empty()) throw InputError(file, "it has no elements; line 1 is taken as the title");
  throw InputError(file, fmt::format("it has only subcircuits, so one must be named: {:.300}",
                                     fmt::format("{}", fmt::join(known, ", "))));
}

}  // namespace

Netlist read_netlist(const std::filesystem::path& file, const std::string& subcircuit,
                     const std::map<std::string, double>& parameters) {
  const Deck deck = read_deck(file);
  const Definitions definitions = sort_cards(deck);
  const Definition& top = definitions.all.front();
  const Definition& chosen = choose(definitions, text::lower_case(subcircuit), file.string());

  mu::Parser parser;
  Scope outer(parser);
  define_parameters(top, outer);
  Scope inner(&outer);
  if (&chosen != &top) define_parameters(chosen, inner);
  for (const auto& [given, value] : parameters) {
    const std::string name = text::lower_case(given);
    Scope& owner = inner.defines(name) ? inner : outer;
    if (!owner.defines(name)) {
      throw InputError(file.string(), unknown_name("parameter", name, inner.names()));
    }
    owner.set(name, value);
  }
  Netlist netlist{.files = deck.files, .warnings = definitions.warnings};
  Expansion(definitions, netlist).expand_top(chosen, inner);
  return netlist;
}

}  // namespace yeescope::spice
