// The values of coloured graphs, by memoized recursion: an option is the sum of the parts that its
// move leaves. Each is worked out once up to the graph's symmetries and colour swap.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "support/budget.hpp"
#include "values/concurrent_map.hpp"
#include "values/forms.hpp"
#include "values/graph_index.hpp"

namespace clobber {

class GraphValues {
 public:
  GraphValues(Forms& forms, bool takes_own)
      : forms_(forms),
        takes_own_(takes_own),
        index_(forms.allowance()),
        large_(forms.allowance()) {}

  // Of a connected island of 2 to kMaxWideVertices stones.
  template <class Bits>
  Form value(const Bits& left, const Bits& right, int stride, Meter& meter) {
    const Part& island = index_.island(left | right, stride);
    const auto colours = Vertices(extract(left, left | right));
    return value(coloured(island, island.order.apply(colours, island.size)), meter);
  }

 private:
  using Graph = GraphIndex::Graph;
  using Part = GraphIndex::Part;

  // A stone has at most four moves, and a graph of n vertices has at most 2n - 2 parts.
  static constexpr int kMaxSideMoves = 4 * kMaxWideVertices, kMaxPartsLeft = 2 * kMaxSideMoves;
  static constexpr int kClearedAtOnce = 16;  // options; more than most sides have

  // A colouring and its opposite are negatives, and the one that gives Right vertex 0 is stored.
  struct Coloured {
    const Part* part;
    Vertices left;
    std::uint16_t swapped, option;
  };

  struct Summand {
    Form value;
    std::uint32_t option;
  };

  static Coloured coloured(const Part& part, Vertices left, int option = 0) {
    const Vertices swapped = left & 1;
    return {&part, left ^ (-swapped & first_vertices(part.size)), std::uint16_t(swapped),
            std::uint16_t(option)};
  }

  void prefetch(const Coloured& island) const {
    if (island.part->slots != nullptr) {
      __builtin_prefetch(&island.part->slots[island.left >> 1]);
    } else {
      large_.prefetch({island.part->number, island.left});
    }
  }

  [[gnu::always_inline]] Form value(const Coloured& island, Meter& meter) {
    const Part& part = *island.part;
    const Form stored = part.slots != nullptr
                            ? part.slots[island.left >> 1].load(std::memory_order_acquire)
                            : large_.find({part.number, island.left}).value_or(Form(-1)) + 1;
    const Form g = stored != 0 ? stored - 1 : add_value(part, island.left, meter);
    return Forms::negative_if(g, island.swapped);
  }

  [[gnu::noinline]] Form add_value(const Part& part, Vertices left, Meter& meter) {
    const Graph& graph = part.graph();
    Coloured least = coloured(part, left);
    for (const WideRelabelling& symmetry : graph.symmetries) {
      const Coloured image = coloured(part, symmetry.apply(left, part.size));
      if (image.left < least.left) least = image;
    }
    const Form g = least.left < left ? value(least, meter) : compute(graph, left, meter);
    if (part.slots != nullptr) {
      part.slots[left >> 1].store(g + 1, std::memory_order_release);
    } else {
      large_.insert({part.number, left}, g);
    }
    return g;
  }

  // Each step starts to fetch all that the next one reads, so that the cache misses overlap.
  Form compute(const Graph& graph, Vertices left, Meter& meter) {
    meter.count_node();
    // NOLINTBEGIN(*-member-init): only what is filled is read
    std::array<Vertices, kMaxWideVertices> targets;
    std::array<int, kMaxWideVertices> first_option;
    std::array<Coloured, kMaxPartsLeft> islands;
    std::array<Summand, kMaxPartsLeft> summands;
    std::array<Form, 2 * kMaxSideMoves> options;  // Left's, and from the middle on, Right's
    // NOLINTEND(*-member-init)

    // 1. Number the moves. A target is the stone that changes colour; if none does, it is the
    // one that leaves.
    int lefts = 0, rights = 0;
    for (int from = 0; from < graph.size; ++from) {
      const Vertices is_left = -(left >> from & 1), near = graph.edges.adjacent[from];
      const Vertices enemies = near & (left ^ is_left);
      // Whichever of its own stones it takes, the same position is left.
      targets[from] = enemies | Vertices{takes_own_ && enemies != near} << from;
      const int moves = std::popcount(targets[from]);
      first_option[from] = is_left != 0 ? lefts : kMaxSideMoves + rights;
      lefts += int(moves & is_left), rights += int(moves & ~is_left);
    }
    for (int i = 0; i < std::max(lefts, rights); i += kClearedAtOnce) {
      std::fill_n(&options[i], kClearedAtOnce, kZero);
      std::fill_n(&options[kMaxSideMoves + i], kClearedAtOnce, kZero);
    }

    // 2. List the islands that they leave. Four are written each time, which spares a branch.
    std::size_t count = 0;
    for (Part& part : graph.parts) {
      Vertices rest = targets[part.removed];
      if (!part.is_identified() && rest != 0) index_.identify(graph.edges, part);
      Coloured* const next = &islands[count];
      count += std::popcount(rest);
      for (int i = 0; i < 4; ++i, rest &= rest - 1) {
        next[i] = {&part, left ^ (rest & -rest), 0, std::uint16_t(first_option[part.removed] + i)};
      }
    }
    for (Coloured& island : std::span(islands).first(count)) {
      const Part& part = *island.part;
      prefetch(island = coloured(part, part.order.apply(island.left, part.size), island.option));
    }

    // 3. Look up their values. Each option takes the first that is not 0, and the others wait.
    std::size_t waiting = 0;
    for (const Coloured& island : std::span(islands).first(count)) {
      const Form g = value(island, meter);
      Form& option = options[island.option];
      const bool waits = (option != kZero) & (g != kZero);
      summands[waiting] = {g, island.option};
      waiting += std::size_t{waits};
      forms_.prefetch(option |= g & (Form{waits} - 1));
    }

    // 4. Add those.
    for (const auto& [g, option] : std::span(summands).first(waiting)) {
      forms_.prefetch_sum(options[option], g);
    }
    for (const auto& [g, option] : std::span(summands).first(waiting)) {
      forms_.prefetch(options[option] = forms_.sum(options[option], g, meter));
    }
    return forms_.simplify(Options(options).first(lefts),
                           Options(options).subspan(kMaxSideMoves, rights), meter);
  }

  Forms& forms_;
  bool takes_own_;
  GraphIndex index_;
  ConcurrentMap<2> large_;  // by graph and colouring, for the graphs that have no slots
};

}  // namespace clobber
