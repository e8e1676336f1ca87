// The island table: an endgame database of the values of small islands, which the engine and the
// solver put in the islands' place. MCGS and SEGClobber keep such databases too. A value is worked
// out when it is first asked for, and threads may share the table.
//
// It has one array for each graph, with a place for each colouring, so a look-up needs no search
// for the least image. The 186,000 polyominoes of up to 11 stones make only some 1,260 graphs. A
// graph has no squares, which is why moves are generated here along its edges, and not by the
// rules.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

#include "rules/games.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"
#include "values/concurrent_map.hpp"
#include "values/forms.hpp"
#include "values/island_graph.hpp"

namespace clobber {

// Each polyomino of 2 to `stones` squares once, with a stride of twice kMostStones. This is
// Redelmeier's method: the first square is the lowest, and each other is tried once.
template <int kMostStones, class Visit>
void for_each_polyomino(int stones, Meter& meter, Visit visit) {
  constexpr int kStride = 2 * kMostStones, kFirst = kMostStones;
  const auto grow = [&](auto& self, Bits384 island, Bits384 untried, Bits384 seen) -> void {
    for_each_square(Bits384(untried), [&](int square) {
      meter.tick();
      untried ^= bit<Bits384>(square);
      const Bits384 larger = island | bit<Bits384>(square);
      if (island) visit(larger);
      if (count(larger) >= stones) return;
      const Bits384 fresh = neighbours(bit<Bits384>(square), kStride) & ~seen;
      self(self, larger, untried | fresh, seen | fresh);
    });
  };
  grow(grow, Bits384(), bit<Bits384>(kFirst), Bits384((Bits64{2} << kFirst) - 1));
}

class IslandTable {
 public:
  // How to look up any colouring of one island.
  struct Entry {
    Relabelling order;  // of the island's stones, as its graph numbers them
    std::uint32_t first_value : 28, size : 4;
    std::uint32_t graph;
  };

  // Its tables count against the store's limit, and it must not outlive the store.
  IslandTable(Forms& forms, Game game, int most_stones)
      : forms_(forms),
        takes_own_(rules_of(game).takes_own),
        most_stones_(fitting(std::clamp(most_stones, 0, kMaxVertices), forms.allowance())),
        polyomino_bits_(polyomino_bits(most_stones_)),
        polyominoes_(std::size_t{1} << polyomino_bits_),
        graphs_(room_for<Graph>(kMaxGraphs)),
        values_(room_for<Form>(kMaxGraphs << std::max(0, most_stones_ - 1))),
        numbers_(forms.allowance()) {
    forms.allowance().take(polyominoes_.bytes());
  }

  [[nodiscard]] int most_stones() const { return most_stones_; }

  // For a connected island of 2 to `most_stones` stones. Throws OutOfMemory.
  template <class Bits>
  Entry entry(const Bits& island, int stride) {
    const PolyominoKey polyomino(island, stride);
    for (std::size_t i = home(polyomino.links());; i = (i + 1) & (polyominoes_.size() - 1)) {
      const std::uint64_t first = polyominoes_[i].first.load(std::memory_order_acquire);
      if (first == 0) return add_polyomino(polyomino, count(island));
      if (first >> kValueBits != polyomino.links()) continue;
      const std::uint64_t second = polyominoes_[i].second;
      return {Relabelling(second >> kGraphBits), std::uint32_t(first % (1 << kValueBits)),
              std::uint32_t(count(island)), std::uint32_t(second % kMaxGraphs)};
    }
  }

  // Left owns the stones `left`, numbered in the order of their squares.
  Form value(const Entry& entry, Vertices left, Meter& meter) {
    // A colouring and its opposite share a place.
    const Vertices colours = entry.order.apply(left, entry.size);
    const Vertices swapped = colours & 1;
    const Vertices place = (colours ^ (-swapped & ((1U << entry.size) - 1))) >> 1;
    const Form stored = values_[entry.first_value + place].load(std::memory_order_acquire);
    const Form g = stored != 0 ? stored - 1 : compute(graphs_[entry.graph], place, meter);
    return g ^ (g >> 1 & swapped);
  }

  template <class Bits>
  Form value(const Bits& left, const Bits& right, int stride, Meter& meter) {
    return value(entry(left | right, stride), Vertices(extract(left, left | right)), meter);
  }

  // Works out every island, and its atomic weight if it has one.
  void fill(Meter& meter) {
    for_each_polyomino<kMaxVertices>(
        most_stones_, meter, [&](const Bits384& island) { entry(island, 2 * kMaxVertices); });
    for (const Graph& graph : std::span(&graphs_[0], graph_count_)) {
      for (Vertices place = 0; place < 1U << (graph.size - 1); ++place) {
        const Form g = compute(graph, place, meter);
        if (!takes_own_) forms_.atomic_weight(g, meter);
      }
    }
  }

  void save(Serializer& out) const {
    out.put(&graphs_[0], graph_count_);
    out.put(&values_[0], value_count_);
    std::vector<PackedEntry> polyominoes;
    for (std::size_t i = 0; i < polyominoes_.size(); ++i) {
      if (polyominoes_[i].first != 0)
        polyominoes.push_back({polyominoes_[i].first, polyominoes_[i].second});
    }
    out.put(polyominoes.data(), polyominoes.size());
  }

  // Into a new island table of as many stones or more, over the store that was saved with it.
  void load(Deserializer& in, const ValidatedForms& validated) {
    graph_count_ = std::uint32_t(in.get(&graphs_[0], graphs_.size()));
    const std::size_t values = in.get(&values_[0], values_.size());
    forms_.allowance().take(graph_count_ * sizeof(Graph) + values * sizeof(Form));
    for (std::uint32_t i = 0; i < graph_count_; ++i) {
      check_graph(i);
      value_count_ += 1U << (graphs_[i].size - 1);
      numbers_.insert(std::bit_cast<Numbers::Key>(graphs_[i].edges), i);
    }
    const auto form_of = [](const std::atomic<Form>& value) {
      return std::max(value.load(std::memory_order_relaxed), Form{1}) - 1;
    };
    require_intact(values == value_count_ &&
                   validated.has(std::span(&values_[0], values),
                                 ValidatedForms::kMaxStoredBirthday + 1, form_of));
    in.for_each<PackedEntry>([&](const PackedEntry& packed) {
      const std::size_t graph = packed[1] % kMaxGraphs;
      require_intact(graph < graph_count_ &&
                     graphs_[graph].first_value == packed[0] % (1 << kValueBits));
      insert(packed);
    });
  }

 private:
  static constexpr std::size_t kMemoryDivisor = 4;  // the rest of the store is for the values
  static constexpr int kUsualOptions = 16;  // room that spares most islands a second allocation
  // Enough for the graphs of up to kMaxVertices stones.
  static constexpr int kGraphBits = 14, kValueBits = 64 - PolyominoKey::kBits;
  static constexpr std::size_t kMaxGraphs = std::size_t{1} << kGraphBits;

  using PackedEntry = std::array<std::uint64_t, 2>;
  struct PolyominoSlot {
    std::atomic<std::uint64_t> first;  // the polyomino and its first value; 0 in an empty slot
    std::uint64_t second;              // the order and the graph
  };

  struct Graph {
    IslandGraph edges;
    std::uint32_t size, first_value;
    // What is left without each vertex, but for single stones; a size of 0 ends the list.
    std::array<std::array<Entry, 4>, kMaxVertices> components;
  };

  // Twice the room that all polyominoes need, or more.
  static int polyomino_bits(int stones) { return std::max(8, 2 * stones - 3); }

  // In a browser, untouched pages take memory too. So no more is reserved than could be used.
  template <class Item>
  [[nodiscard]] std::size_t room_for(std::size_t most) const {
    return std::min(most, forms_.allowance().limit() / 2 / sizeof(Item) + 1);
  }

  static int fitting(int stones, const Allowance& allowance) {
    while (sizeof(PolyominoSlot) << polyomino_bits(stones) > allowance.limit() / kMemoryDivisor)
      --stones;
    return stones;
  }

  [[nodiscard]] std::size_t home(std::uint64_t links) const {
    return links * 0x9E3779B97F4A7C15 >> (64 - polyomino_bits_);
  }

  // A loaded graph's values follow those before it, and its components are smaller, earlier graphs.
  void check_graph(std::uint32_t number) const {
    const Graph& graph = graphs_[number];
    require_intact(graph.size >= 2 && std::cmp_less_equal(graph.size, most_stones_) &&
                   graph.first_value == value_count_);
    for (const std::uint16_t near : graph.edges.adjacent) require_intact(near >> graph.size == 0);
    for (const auto& components : graph.components) {
      for (const Entry& component : components) {
        require_intact(component.size == 0 ||
                       (component.graph < number && component.size < graph.size &&
                        component.size == graphs_[component.graph].size &&
                        component.first_value == graphs_[component.graph].first_value));
      }
    }
  }

  [[gnu::noinline]] Entry add_polyomino(const PolyominoKey& polyomino, int size) {
    const std::scoped_lock lock(mutex_);
    const Entry entry = entry_of(IslandGraph(polyomino), (1U << size) - 1);
    insert({polyomino.links() << kValueBits | entry.first_value,
            entry.order.bits() << kGraphBits | entry.graph});
    return entry;
  }

  void insert(const PackedEntry& packed) {
    std::size_t i = home(packed[0] >> kValueBits);
    for (; polyominoes_[i].first != 0; i = (i + 1) & (polyominoes_.size() - 1)) {
      if (polyominoes_[i].first == packed[0]) return;
    }
    // Only a damaged file brings so many. A search for a polyomino ends at an empty slot.
    if (polyomino_count_ + 1 == polyominoes_.size()) throw OutOfMemory();
    ++polyomino_count_;
    polyominoes_[i].second = packed[1];
    polyominoes_[i].first.store(packed[0], std::memory_order_release);
  }

  Entry entry_of(const IslandGraph& whole, Vertices part) {
    const int size = std::popcount(part);
    const Relabelling order = whole.refined_order(part);
    const IslandGraph edges = whole.relabelled(order, size);
    const auto known = numbers_.find(std::bit_cast<Numbers::Key>(edges));
    const std::uint32_t number = known ? *known : add_graph(edges, size);
    return {order, graphs_[number].first_value, std::uint32_t(size), number};
  }

  std::uint32_t add_graph(const IslandGraph& edges, int size) {
    Graph graph{edges, std::uint32_t(size), 0, {}};
    for (int vertex = 0; vertex < size; ++vertex) {
      Entry* component = graph.components[vertex].data();
      for (Vertices left = ((1U << size) - 1) ^ 1U << vertex; left != 0;) {
        const Vertices part = edges.part(std::countr_zero(left), left);
        left ^= part;
        if (!std::has_single_bit(part)) *component++ = entry_of(edges, part);
      }
    }
    if (graph_count_ == graphs_.size() || value_count_ + (1U << (size - 1)) > values_.size()) {
      throw OutOfMemory();
    }
    forms_.allowance().take(sizeof(Graph) + (sizeof(Form) << (size - 1)));
    numbers_.insert(std::bit_cast<Numbers::Key>(edges), graph_count_);
    graph.first_value = value_count_;
    value_count_ += 1U << (size - 1);
    graphs_[graph_count_] = graph;
    return graph_count_++;
  }

  [[gnu::noinline]] Form compute(const Graph& graph, Vertices place, Meter& meter) {
    meter.count_node();
    const Vertices left = place << 1;
    std::array<std::vector<Form>, 2> options;
    for (std::vector<Form>& side : options) side.reserve(kUsualOptions);
    for (std::uint32_t from = 0; from < graph.size; ++from) {
      const bool is_left = (left >> from & 1) != 0;
      const auto add_option = [&](Vertices taken) {
        Form sum = kZero;
        for (const Entry& component : graph.components[from]) {
          if (component.size == 0) break;
          sum = forms_.sum(sum, value(component, left ^ taken, meter), meter);
        }
        options[is_left ? 0 : 1].push_back(sum);
      };
      const Vertices near = graph.edges.adjacent[from], enemies = near & (is_left ? ~left : left);
      for_each_square(Bits64{enemies}, [&](int to) { add_option(1U << to); });
      // Whichever of its own stones it takes, the same position is left, and to take an enemy's
      // is as good (solver/sum_model.hpp).
      if (takes_own_ && enemies == 0) add_option(0);
    }
    const Form g = forms_.make(options[0], options[1], meter);
    values_[graph.first_value + place].store(g + 1, std::memory_order_release);
    return g;
  }

  using Numbers = ConcurrentMap<sizeof(IslandGraph) / 4>;

  Forms& forms_;
  bool takes_own_;
  int most_stones_;
  int polyomino_bits_;
  Pages<PolyominoSlot> polyominoes_;
  Pages<Graph> graphs_;
  Pages<std::atomic<Form>> values_;  // each plus one
  Numbers numbers_;
  std::mutex mutex_;
  std::uint32_t graph_count_ = 0, value_count_ = 0, polyomino_count_ = 0;
};

}  // namespace clobber
