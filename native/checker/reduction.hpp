// Takes out of a position what claims do not name.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "forms.hpp"
#include "island_graph.hpp"
#include "names.hpp"

namespace checker {

// The islands that stay, and the value of the small ones.
struct Reduced {
  std::string name;
  Sum small_value{};

  [[nodiscard]] bool has_islands() const { return name.size() > kCountBytes; }
};

class Reducer {
 public:
  Reducer(const Rules& rules, Forms& forms, Resources& resources)
      : rules_(rules),
        forms_(forms),
        resources_(resources),
        graphs_(resources),
        values_(&resources) {}

  [[nodiscard]] bool is_small(const Island& island) const {
    return !rules_.has_score && std::cmp_less_equal(island.size(), rules_.small_stones);
  }

  Reduced reduce(const Board& board) {
    Sum sum;
    std::string name =
        name_of(board, [&](const Island& island) { sum = forms_.plus(sum, value(island)); });
    return {std::move(name), sum};
  }

  // The name of the islands that stay. The small ones are handed to `set_aside`.
  template <class SetAside>
  std::string name_of(const Board& board, SetAside set_aside) {
    resources_.tick();
    std::vector<std::pair<std::string, int>> kept;  // names, and numbers of stones
    int left_tallest = 0, right_tallest = 0;
    board.for_each_island([&](const Island& island) {
      if (is_dead(island, rules_)) {
        // It is 0, and adds nothing to a margin. Of its towers, only the tallest can count.
        left_tallest = std::max(left_tallest, tallest(island, kLeft));
        right_tallest = std::max(right_tallest, tallest(island, kRight));
      } else if (is_small(island)) {
        set_aside(island);
      } else if (rules_.has_score || !cancel_negative(island, kept)) {
        kept.emplace_back(island_name(island, rules_), island.size());
      }
    });
    for (const int height : {left_tallest, -right_tallest}) {
      if (rules_.stacks && height != 0) {
        kept.emplace_back(island_name(std::array{Stone{0, 0, height}}, rules_), 1);
      }
    }

    std::ranges::sort(kept);
    int stones = 0;
    for (const auto& island : kept) stones += island.second;
    std::string name{char(stones / 256), char(stones % 256)};
    for (const auto& island : kept) name += island.first;
    return name;
  }

 private:
  // G + (-G) = 0, and swapping an island's colours gives its negative.
  bool cancel_negative(const Island& island, std::vector<std::pair<std::string, int>>& kept) const {
    if (kept.empty()) return false;
    std::vector<Stone> swapped(island.begin(), island.end());
    for (Stone& stone : swapped) stone.height = -stone.height;
    const auto negative =
        std::ranges::find(kept, std::pair(island_name(swapped, rules_), int(island.size())));
    if (negative == kept.end()) return false;
    kept.erase(negative);
    return true;
  }

  // {what Left's moves leave | what Right's moves leave}
  Form value(const Island& island) {
    const IslandGraph graph(island);
    const auto as_keyed = [&](Form g) { return graph.is_swapped() ? forms_.negative(g) : g; };
    if (const auto known = graphs_.find(graph.key())) return as_keyed(values_[*known]);
    const Board board = board_of(island_name(island, rules_), rules_);
    const auto options = [&](int player) {
      Forms::List found;
      for (const Step step : board.steps(player, rules_)) {
        found.push_back(forms_.total(reduce(board.after(step, rules_)).small_value));
      }
      return found;
    };
    const Form game = forms_.make(options(kLeft), options(kRight));
    values_.push_back(as_keyed(game));
    graphs_.add(graph.key());
    return game;
  }

  Rules rules_;
  Forms& forms_;
  Resources& resources_;
  Interner<std::uint16_t> graphs_;
  Vector<Form> values_;
};

}  // namespace checker
