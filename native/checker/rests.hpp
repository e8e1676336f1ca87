// The games that a proof's claims use as rests. They are taken as they are written, and their
// values are worked out here.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "bytes.hpp"
#include "games.hpp"

namespace checker {

class Rests {
 public:
  Rests(std::string_view bytes, Resources& resources) : options_(&resources), rests_(&resources) {
    for (Reader reader(bytes); !reader.at_end();) {
      resources.tick();
      Rest rest;
      rest.first = options_.size(), rest.lefts = reader.number(), rest.rights = reader.number();
      for (int i = 0; i < rest.lefts + rest.rights; ++i) {
        const int option = reader.number();
        expect(option < size());
        options_.push_back(option);
        rest.longest_play = std::max(rest.longest_play, rests_[option].longest_play + 1);
      }
      expect(rest.longest_play <= kMostMoves);
      rests_.push_back(rest);
    }
  }

  [[nodiscard]] int size() const { return int(rests_.size()); }

  [[nodiscard]] std::span<const int> rights(int rest) const {
    return {options_.data() + rests_[rest].first + rests_[rest].lefts,
            std::size_t(rests_[rest].rights)};
  }

  Game value(int number, Games& games) {
    Rest& rest = rests_[number];
    if (rest.value) return *rest.value;
    Games::List left, right;
    for (int i = 0; i < rest.lefts + rest.rights; ++i) {
      (i < rest.lefts ? left : right).push_back(value(options_[rest.first + i], games));
    }
    return rest.value.emplace(games.make(left, right));
  }

 private:
  struct Rest {
    std::size_t first = 0;  // of its options
    int lefts = 0, rights = 0, longest_play = 0;
    std::optional<Game> value;
  };

  Vector<int> options_;
  Vector<Rest> rests_;
};

}  // namespace checker
