// Where a writer's claims stand in the finished parts, and which of them the next part rests on.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "checker/hash_tables.hpp"

namespace clobber {

class KnownParts {
 public:
  using Id = checker::Id;

  explicit KnownParts(checker::Resources& resources) : places_(&resources) {}

  // Those that are in a part. They are the writer's first.
  [[nodiscard]] Id claims() const { return Id(places_.size()); }

  // The writer's next claims, numbered from 0, in the order of their part.
  void add_own(const checker::Vector<Id>& order) {
    const Id first = claims();
    parts_.push_back({first, order.size(), {}});
    places_.resize(places_.size() + order.size());
    for (Id place = 0; place < order.size(); ++place) places_[first + order[place]] = place;
  }

  // The writer's next claims are those of a part from `first` on.
  void add_learned(std::size_t first, std::size_t size) {
    parts_.push_back({claims(), size, {}});
    for (std::size_t place = first; place < size; ++place) places_.push_back(Id(place));
  }

  void use(Id claim) {
    if (claim >= claims()) return;
    Part& part = *--std::ranges::upper_bound(parts_, claim, {}, &Part::first_claim);
    part.used.resize((part.size + 7) / 8);
    part.used[places_[claim] / 8] |= char(1 << places_[claim] % 8);
  }

  // For each part, a bit for each of its claims; or nothing if none was used since the last call.
  std::vector<std::string> take_used() {
    std::vector<std::string> used;
    used.reserve(parts_.size());
    for (Part& part : parts_) used.push_back(std::exchange(part.used, {}));
    return used;
  }

 private:
  struct Part {
    Id first_claim;
    std::size_t size;
    std::string used;
  };

  std::vector<Part> parts_;
  checker::Deque<Id> places_;
};

}  // namespace clobber
