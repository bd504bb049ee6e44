#pragma once

#include <numeric>
#include <vector>

namespace yeescope {

/// Sets of numbers that can be joined. Each is known by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count = 0) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }
  int find(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(int first, int second) {
    first = find(first);
    second = find(second);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace yeescope
