// The graphs of the islands met so far, of up to kMaxWideVertices stones. What depends only on a
// graph is worked out once for all its colourings: its symmetries, and the smaller graphs into
// which it falls when a stone leaves. Threads may share it, and reading takes no lock.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "support/memory.hpp"
#include "values/concurrent_map.hpp"
#include "values/island_graph.hpp"

namespace clobber {

class GraphIndex {
 public:
  struct Graph;
  using Slot = std::atomic<std::uint32_t>;

  // An island, or a connected part of a larger graph, as a graph of the index.
  struct alignas(64) Part {
    Vertices vertices;  // of the whole
    std::int16_t size;
    std::int16_t removed = 0;  // the vertex without which it is a part
    // The rest is filled in when the part is identified.
    std::atomic<const Graph*> identified = nullptr;
    WideRelabelling order{};
    Slot* slots = nullptr;  // the graph's, kept here to spare a cache miss, like its number
    std::uint32_t number = 0;

    [[nodiscard]] bool is_identified() const {
      return identified.load(std::memory_order_acquire) != nullptr;
    }
    [[nodiscard]] const Graph& graph() const { return *identified.load(std::memory_order_relaxed); }
  };

  struct alignas(64) Graph {
    WideIslandGraph edges;
    std::uint32_t number;
    int size;
    std::span<Part> parts{};  // what is left without each vertex in turn, but for single stones
    std::span<const WideRelabelling> symmetries{};
    Slot* slots = nullptr;  // each a value plus one
  };

  explicit GraphIndex(Allowance& allowance)
      : allowance_(allowance), polyominoes_(allowance), graphs_(allowance) {}

  // For a connected island of two stones or more, numbered in the order of their squares.
  template <class Bits>
  const Part& island(const Bits& stones, int stride) {
    const WidePolyominoKey polyomino(stones, stride);
    const Bits128 links = polyomino.links();
    const Polyominoes::Key key = {Vertices(links), Vertices(links >> 32), Vertices(links >> 64)};
    const auto known = polyominoes_.find(key);
    return known ? at<Part>(*known) : add_polyomino(key, polyomino, count(stones));
  }

  // Finds which graph a part is. That is put off, as a part is needed only once its stone can move.
  [[gnu::noinline]] void identify(const WideIslandGraph& whole, Part& part) {
    const WideRelabelling order = whole.refined_order(part.vertices);
    const WideIslandGraph edges = whole.relabelled(order, part.size);
    const Graphs::Key key = key_of(edges, part.size);
    const std::scoped_lock lock(mutex_);
    if (part.is_identified()) return;
    const auto known = graphs_.find(key);
    const Graph& graph = known ? at<Graph>(*known) : add_graph(key, edges, part.size);
    part.order = order, part.slots = graph.slots, part.number = graph.number;
    part.identified.store(&graph, std::memory_order_release);
  }

 private:
  // A graph of up to so many vertices has a slot for each colouring with its first vertex clear.
  // Larger ones would leave most of theirs empty.
  static constexpr int kMaxSlotted = 12;
  // Any symmetries are correct. A few graphs have hundreds, which cost more than they save.
  static constexpr std::size_t kMaxSymmetries = 15;
  static constexpr std::size_t kFirstChunk = 1 << 14, kLargestChunk = 1 << 24;
  // A byte for each edge: a polyomino of 32 squares has at most 52.
  static constexpr std::size_t kGraphKeyWords = 13;
  using Polyominoes = ConcurrentMap<3, std::uintptr_t>;
  using Graphs = ConcurrentMap<kGraphKeyWords, std::uintptr_t>;

  template <class Item>
  static Item& at(std::uintptr_t address) {
    return *reinterpret_cast<Item*>(address);  // NOLINT(performance-no-int-to-ptr)
  }

  // Each vertex but the first has an earlier neighbour. They are listed, with a flag on the first.
  static Graphs::Key key_of(const WideIslandGraph& edges, int size) {
    std::array<std::uint8_t, sizeof(Graphs::Key)> bytes{};
    std::size_t end = 0;
    for (int vertex = 1; vertex < size; ++vertex) {
      const std::size_t first = end;
      for_each_square(Bits64{edges.adjacent[vertex] & first_vertices(vertex)},
                      [&](int near) { bytes[end++] = std::uint8_t(near + 1); });
      bytes[first] |= 128;
    }
    return std::bit_cast<Graphs::Key>(bytes);
  }

  [[gnu::noinline]] const Part& add_polyomino(const Polyominoes::Key& key,
                                              const WidePolyominoKey& polyomino, int size) {
    Part* const part = [&] {
      const std::scoped_lock lock(mutex_);
      return new (allocate<Part>(1))
          Part{.vertices = first_vertices(size), .size = std::int16_t(size)};
    }();
    identify(WideIslandGraph(polyomino), *part);
    polyominoes_.insert(key, reinterpret_cast<std::uintptr_t>(part));
    return *part;
  }

  // The caller holds the lock.
  const Graph& add_graph(const Graphs::Key& key, const WideIslandGraph& edges, int size) {
    std::array<std::pair<int, Vertices>, 2 * kMaxWideVertices> found{};
    std::size_t count = 0;
    for (int vertex = 0; vertex < size; ++vertex) {
      for (Vertices rest = first_vertices(size) ^ 1U << vertex; rest != 0;) {
        const Vertices vertices = edges.part(std::countr_zero(rest), rest);
        rest ^= vertices;
        if (!std::has_single_bit(vertices)) found[count++] = {vertex, vertices};
      }
    }
    auto* const graph =
        new (allocate<Graph>(1)) Graph{.edges = edges, .number = graph_count_++, .size = size};
    graph->parts = {allocate<Part>(count), count};
    for (std::size_t i = 0; i < count; ++i) {
      const auto [removed, vertices] = found[i];
      new (&graph->parts[i]) Part{.vertices = vertices,
                                  .size = std::int16_t(std::popcount(vertices)),
                                  .removed = std::int16_t(removed)};
    }
    const std::vector<WideRelabelling> symmetries = symmetries_of(edges, size);
    auto* const kept = allocate<WideRelabelling>(symmetries.size());
    graph->symmetries = {kept, std::uninitialized_copy(symmetries.begin(), symmetries.end(), kept)};
    if (size <= kMaxSlotted) {
      const std::size_t colourings = std::size_t{1} << (size - 1);
      graph->slots = allocate<Slot>(colourings);
      std::uninitialized_value_construct_n(graph->slots, colourings);
    }
    graphs_.insert(key, reinterpret_cast<std::uintptr_t>(graph));
    return *graph;
  }

  // Gives each vertex in turn an image that has the same edges to the images of the earlier ones.
  static std::vector<WideRelabelling> symmetries_of(const WideIslandGraph& edges, int size) {
    const auto& adjacent = edges.adjacent;
    const auto marks = edges.refined_marks(first_vertices(size));
    std::vector<WideRelabelling> found;
    WideRelabelling images;
    const auto extend = [&](auto& self, int vertex, Vertices unused, bool moves_any) -> void {
      if (unused == 0 && moves_any) found.push_back(images);
      for_each_square(Bits64{unused}, [&](int image) {
        if (marks[image] != marks[vertex] || found.size() == kMaxSymmetries ||
            images.apply(adjacent[image], vertex) != (adjacent[vertex] & first_vertices(vertex))) {
          return;
        }
        images.set(vertex, image);
        self(self, vertex + 1, unused ^ 1U << image, moves_any || image != vertex);
      });
    };
    extend(extend, 0, first_vertices(size), false);
    return found;
  }

  // Zeroed, and aligned to a cache line. The caller holds the lock.
  template <class Item>
  Item* allocate(std::size_t items) {
    const std::size_t bytes = (items * sizeof(Item) + 63) / 64 * 64;
    if (bytes > unused_.size()) {
      const std::size_t usual =
          std::clamp(std::min(4 * taken_, allowance_.limit() / 64), kFirstChunk, kLargestChunk);
      const ZeroPages& chunk = chunks_.emplace_back(std::max(bytes, usual));
      unused_ = {chunk.data(), chunk.size()};
    }
    allowance_.take(bytes);
    taken_ += bytes;
    Item* const first = reinterpret_cast<Item*>(unused_.data());
    unused_ = unused_.subspan(bytes);
    return first;
  }

  Allowance& allowance_;
  Polyominoes polyominoes_;
  Graphs graphs_;
  std::mutex mutex_;
  std::deque<ZeroPages> chunks_;
  std::span<std::byte> unused_;
  std::size_t taken_ = 0;
  std::uint32_t graph_count_ = 0;
};

}  // namespace clobber
