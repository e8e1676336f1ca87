// A writer's claims as the bytes of a file, before they are compressed. See docs/proofs.md.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "checker/checker.hpp"
#include "proofs/writer.hpp"

namespace clobber {

class Blocks {
 public:
  explicit Blocks(Writer& writer)
      : writer_(writer),
        known_(writer.known()),
        order_(known_.claims.size(), &writer.resources()),
        places_(&writer.resources()) {
    // A claim rests on claims with fewer stones, which names begin with, or on older ones.
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, [&](checker::Id a, checker::Id b) {
      writer.resources().tick();
      return std::pair(known_.claims.name(a), a) < std::pair(known_.claims.name(b), b);
    });
    if (!known_.rules.has_score) list_rests();
  }

  [[nodiscard]] std::size_t claims() const { return order_.size(); }
  [[nodiscard]] const std::string& rests() const { return rests_; }

  [[nodiscard]] std::string block(std::size_t first, std::size_t count) const {
    std::string names, stakes, replies;
    std::string_view last;
    for (std::size_t i = first; i < std::min(first + count, claims()); ++i) {
      const std::string_view name = known_.claims.name(order_[i]);
      const std::size_t shared = std::ranges::mismatch(name, last).in1 - name.begin();
      checker::append_number(names, shared);
      checker::append_number(names, name.size() - shared);
      names += name.substr(shared);
      last = name;
      const int stake = known_.claims.stake(order_[i]);
      checker::append_number(
          stakes, known_.rules.has_score ? stake + checker::kZeroScore : places_.at(stake));
      replies += writer_.replies(order_[i]);
    }
    std::string bytes;
    for (const std::string* column : {&names, &stakes, &replies}) {
      checker::append_number(bytes, column->size());
      bytes += *column;
    }
    return bytes;
  }

 private:
  // The commonest first, so that they get the shortest numbers.
  void list_rests() {
    std::unordered_map<checker::Game, int> uses;
    for (const checker::Id claim : order_) ++uses[known_.claims.stake(claim)];
    std::vector<std::pair<int, checker::Game>> ranking;
    ranking.reserve(uses.size());
    for (const auto& [rest, count] : uses) ranking.emplace_back(-count, rest);
    std::ranges::sort(ranking);
    for (const auto& entry : ranking) list(entry.second);
  }

  int list(checker::Game rest) {
    if (const auto known = places_.find(rest); known != places_.end()) return known->second;
    const auto lefts = known_.games.lefts(rest), rights = known_.games.rights(rest);
    std::string bytes;
    checker::append_number(bytes, lefts.size());
    checker::append_number(bytes, rights.size());
    for (const checker::Game option : lefts) checker::append_number(bytes, list(option));
    for (const checker::Game option : rights) checker::append_number(bytes, list(option));
    rests_ += bytes;
    return places_.emplace(rest, int(places_.size())).first->second;
  }

  const Writer& writer_;
  const checker::Knowledge& known_;
  checker::Vector<checker::Id> order_;
  std::pmr::unordered_map<checker::Game, int> places_;
  std::string rests_;
};

}  // namespace clobber
