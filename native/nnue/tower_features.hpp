// The features of San Jego: who leads, and for each tower that touches another, its owner, its
// height and its neighbours. One move can change the lead, and so every feature: none is updated.
#pragma once

#include <algorithm>
#include <array>

#include "network.hpp"
#include "rules/games.hpp"

namespace clobber {

template <class Bits>
class TowerFeatures {
 public:
  explicit TowerFeatures(const SanJego<Bits>& rules) : rules_(rules) {}

  // The features of who leads, counted from the score that the mover needs. Returns the height
  // of the tallest tower that either player can count on.
  template <class Visit>
  int for_each_lead(const Towers<Bits>& towers, Visit visit, int target = 0) const {
    const int mine = assured(towers, towers.mine, towers.theirs, true);
    const int theirs = assured(towers, towers.theirs, towers.mine, false);
    const Bits joined = neighbours(towers.all(), rules_.stride);
    visit(lead_feature(0, mine - theirs - target));
    visit(lead_feature(1, towers.tallest(towers.mine) - towers.tallest(towers.theirs) - target));
    visit(lead_feature(2, towers.tallest(towers.mine & ~joined) -
                              towers.tallest(towers.theirs & ~joined) - target));
    return std::max(mine, theirs);
  }

  template <class Visit>
  void for_each_feature(const Towers<Bits>& towers, Visit visit, int target = 0) const {
    const int record = for_each_lead(towers, visit, target);
    const auto near_mine = by_neighbours(towers.mine), near_theirs = by_neighbours(towers.theirs);
    for (int near = 1; near < kNeighbourhoods; ++near) {
      for_each_square(towers.all() & near_mine[near / 4] & near_theirs[near % 4], [&](int square) {
        const int height = towers.heights[square];
        const int size = (kBelow + 1 + kAbove) * (std::min(height, kTall) - 1) +
                         std::clamp(height - record, -kBelow, kAbove) + kBelow;
        visit(3 * kLeads + 2 * (kNeighbourhoods * size + near) + int(has(towers.mine, square)));
      });
    }
  }

 private:
  // Three measures of the lead, each from -20 to 20. A larger lead is as good as a win.
  static constexpr int kLeads = 41;
  // None, one, two or more neighbours of each player.
  static constexpr int kNeighbourhoods = 4 * 4;
  // Low towers are told apart by height. Of others it matters only how they stand to the record.
  static constexpr int kTall = 4, kBelow = 4, kAbove = 2;

  static int lead_feature(int which, int lead) {
    return which * kLeads + std::clamp(lead + kLeads / 2, 0, kLeads - 1);
  }

  // The squares next to exactly 0, 1 and 2 of `towers`, and to more.
  [[nodiscard]] std::array<Bits, 4> by_neighbours(const Bits& towers) const {
    const Bits a = towers << 1, b = towers >> 1, c = shifted_up(towers, rules_.stride),
               d = shifted_down(towers, rules_.stride);
    const Bits one = a | b | c | d, two = (a & b) | (c & d) | ((a | b) & (c | d));
    const Bits three = (a & b & (c | d)) | (c & d & (a | b));
    return {~one, one ^ two, two ^ three, three};
  }

  // The tallest tower that a player can fairly count on.
  [[nodiscard]] int assured(const Towers<Bits>& towers, const Bits& own, const Bits& other,
                            bool to_move) const {
    const int stride = rules_.stride;
    const Bits threatened = neighbours(other, stride), safe = own & ~threatened;
    int best = towers.tallest(safe);
    if (rules_.takes_own) {
      // Safe towers that touch can be piled up.
      for_each_island(safe & neighbours(safe, stride), stride,
                      [&](const Bits& group) { best = std::max(best, towers.total(group)); });
    }
    if (to_move) {
      // So can a pair that ends where no enemy is next to it.
      for_each_step(own ^ safe, rules_.targets(towers) & ~threatened, stride, [&](Move move) {
        best = std::max(best, towers.heights[move.from] + towers.heights[move.to]);
      });
    }
    return best;
  }

  SanJego<Bits> rules_;
};

}  // namespace clobber
