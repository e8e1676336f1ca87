// A writer's claims as the bytes of a file, before they are compressed. See docs/proofs.md.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "checker/block_reader.hpp"
#include "checker/hash_tables.hpp"
#include "values/form_table.hpp"

namespace clobber {

// A claim that is not yet in a part.
struct NewClaim {
  std::pmr::string name, replies;
  int bound;
};

class Blocks {
 public:
  // Without `forms`, the bounds are scores.
  Blocks(const checker::Deque<NewClaim>& claims, const FormTable* forms,
         checker::Resources& resources)
      : claims_(claims), forms_(forms), order_(claims.size(), &resources), places_(&resources) {
    // A claim follows from claims with fewer stones, which names begin with, or on older ones.
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, [&](checker::Id a, checker::Id b) {
      resources.tick();
      return claims[a].name < claims[b].name;
    });
    if (forms != nullptr) list_values();
  }

  [[nodiscard]] const checker::Vector<checker::Id>& order() const { return order_; }
  [[nodiscard]] const std::string& values() const { return values_; }

  [[nodiscard]] std::string block(std::size_t first, std::size_t count) const {
    std::string names, bounds, replies;
    std::string_view last;
    for (std::size_t i = first; i < std::min(first + count, order_.size()); ++i) {
      const NewClaim& claim = claims_[order_[i]];
      const std::string_view name = claim.name;
      const std::size_t shared = std::ranges::mismatch(name, last).in1 - name.begin();
      checker::append_number(names, shared);
      checker::append_number(names, name.size() - shared);
      names += name.substr(shared);
      last = name;
      checker::append_number(
          bounds, forms_ == nullptr ? claim.bound + checker::kZeroScore : places_.at(claim.bound));
      replies += claim.replies;
    }
    std::string bytes;
    for (const std::string* column : {&names, &bounds, &replies}) {
      checker::append_number(bytes, column->size());
      bytes += *column;
    }
    return bytes;
  }

 private:
  // The commonest first, so that they get the shortest numbers.
  void list_values() {
    std::unordered_map<Form, int> uses;
    for (const NewClaim& claim : claims_) ++uses[claim.bound];
    std::vector<std::pair<int, Form>> ranking;
    ranking.reserve(uses.size());
    for (const auto& [value, count] : uses) ranking.emplace_back(-count, value);
    std::ranges::sort(ranking);
    for (const auto& entry : ranking) list(entry.second);
  }

  int list(Form value) {
    if (const auto known = places_.find(value); known != places_.end()) return known->second;
    const auto lefts = forms_->left(value), rights = forms_->right(value);
    std::string bytes;
    checker::append_number(bytes, lefts.size());
    checker::append_number(bytes, rights.size());
    for (const Form option : lefts) checker::append_number(bytes, list(option));
    for (const Form option : rights) checker::append_number(bytes, list(option));
    values_ += bytes;
    return places_.emplace(value, int(places_.size())).first->second;
  }

  const checker::Deque<NewClaim>& claims_;
  const FormTable* forms_;
  checker::Vector<checker::Id> order_;
  std::pmr::unordered_map<Form, int> places_;
  std::string values_;
};

}  // namespace clobber
