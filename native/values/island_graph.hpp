// An island as a graph. Moves follow its edges and nothing else, so islands with the same
// graph and colours are the same game, however they are turned or bent.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "rules/bitboard.hpp"

namespace clobber {

// A relabelling of so many, four bits each, shares a word with a graph's number.
constexpr int kMaxVertices = 12;
// A wide graph's sets of vertices fill a word, and its relabellings fill a vector register.
constexpr int kMaxWideVertices = 32;

// A set of an island's stones, by their numbers.
using Vertices = std::uint32_t;

constexpr Vertices first_vertices(int count) { return Vertices((Bits64{1} << count) - 1); }

// An island's polyomino, with its stones numbered in the order of their squares: those that have a
// neighbour to the right, above, and below. The k-th with one above touches the k-th with one
// below, so this tells every edge, whatever the island's place and the board's width.
template <int kVertices, class Links>
class BasicPolyominoKey {
 public:
  static constexpr int kBits = 3 * kVertices;

  template <class Bits>
  BasicPolyominoKey(const Bits& island, int stride)
      : links_(extract(island >> 1, island) |
               Links{extract(shifted_down(island, stride), island)} << kVertices |
               Links{extract(shifted_up(island, stride), island)} << 2 * kVertices) {}

  [[nodiscard]] Links links() const { return links_; }

  template <class Visit>
  void for_each_edge(Visit visit) const {
    constexpr Bits64 kAll = first_vertices(kVertices);
    for_each_square(Bits64(links_) & kAll, [&](int left) { visit(left, left + 1); });
    auto uppers = Bits64(links_ >> 2 * kVertices);
    for_each_square(Bits64(links_ >> kVertices) & kAll, [&](int lower) {
      visit(lower, lowest(uppers));
      uppers &= uppers - 1;
    });
  }

 private:
  Links links_;
};
using PolyominoKey = BasicPolyominoKey<kMaxVertices, Bits64>;
using WidePolyominoKey = BasicPolyominoKey<kMaxWideVertices, Bits128>;

// For each vertex of one graph, the vertex of another that it stands for, in four bits.
class Relabelling {
 public:
  static constexpr int kBits = 4 * kMaxVertices;

  Relabelling() = default;
  explicit Relabelling(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] std::uint64_t bits() const { return bits_; }
  [[nodiscard]] int source(int vertex) const { return int(bits_ >> 4 * vertex & 15); }
  void set(int vertex, int source) { bits_ |= std::uint64_t(source) << 4 * vertex; }

  // Which of the first `size` vertices stand for one of `sources`.
  [[nodiscard]] Vertices apply(Vertices sources, int size) const {
#ifdef __AVX2__
    const __m128i packed = _mm_cvtsi64_si128(std::int64_t(bits_));
    const __m128i places = _mm_unpacklo_epi8(packed, _mm_srli_epi16(packed, 4)) & _mm_set1_epi8(15);
    const __m128i flags = _mm_set_epi64x(std::int64_t(_pdep_u64(sources >> 8, kTopBits)),
                                         std::int64_t(_pdep_u64(sources, kTopBits)));
    return _bzhi_u32(_mm_movemask_epi8(_mm_shuffle_epi8(flags, places)), size);
#else
    Vertices result = 0;
    for (int vertex = 0; vertex < size; ++vertex)
      result |= (sources >> source(vertex) & 1) << vertex;
    return result;
#endif
  }

 private:
  static constexpr std::uint64_t kTopBits = 0x8080808080808080;

  std::uint64_t bits_ = 0;
};

// The same, in a byte each.
class WideRelabelling {
 public:
  [[nodiscard]] int source(int vertex) const { return sources_[vertex]; }
  void set(int vertex, int source) { sources_[vertex] = std::uint8_t(source); }

  [[nodiscard]] Vertices apply(Vertices sources, int size) const {
#ifdef __AVX2__
    // Each byte fetches the byte of `sources` that has its bit, and then tests that bit.
    const auto places = std::bit_cast<__m256i>(sources_);
    const __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(int(sources)),
                                              _mm256_srli_epi16(places, 3) & _mm256_set1_epi8(3));
    const __m256i bits =
        _mm256_shuffle_epi8(_mm256_set1_epi64x(std::int64_t(0x8040201008040201)), places);
    return _bzhi_u32(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes & bits, bits)), size);
#else
    Vertices result = 0;
    for (int vertex = size; vertex-- > 0;) result = 2 * result + (sources >> source(vertex) & 1);
    return result;
#endif
  }

 private:
  std::array<std::uint8_t, kMaxWideVertices> sources_{};
};

template <int kVertices, class Row, class Order>
struct BasicIslandGraph {
  std::array<Row, kVertices> adjacent{};

  BasicIslandGraph() = default;
  template <class Links>
  explicit BasicIslandGraph(const BasicPolyominoKey<kVertices, Links>& polyomino) {
    polyomino.for_each_edge([&](int a, int b) { adjacent[a] |= 1U << b, adjacent[b] |= 1U << a; });
  }

  // All of `within` that is connected to `vertex`.
  [[nodiscard]] Vertices part(int vertex, Vertices within) const {
    Vertices seen = 1U << vertex;
    for (Vertices open = seen; open != 0;) {
      const Vertices more = adjacent[std::countr_zero(open)] & within & ~seen;
      open = (open & (open - 1)) | more, seen |= more;
    }
    return seen;
  }

  // An order of a connected part that depends on little but its edges: breadth first, by a hash of
  // each vertex's surroundings (colour refinement). Any order would be correct, and this one is
  // nearly canonical, so it makes few graphs.
  [[nodiscard]] Order refined_order(Vertices part) const {
    const Marks marks = refined_marks(part);
    Order order;
    int size = 0;
    const auto take_least = [&](Vertices among) {
      int least = std::countr_zero(among);
      for_each_square(Bits64{among}, [&](int v) { least = marks[v] < marks[least] ? v : least; });
      order.set(size++, least);
      part ^= 1U << least;
    };
    take_least(part);
    for (int i = 0; i < size; ++i) {
      while (const Vertices open = adjacent[order.source(i)] & part) take_least(open);
    }
    return order;
  }

  [[nodiscard]] BasicIslandGraph relabelled(const Order& order, int size) const {
    BasicIslandGraph result;
    for (int vertex = 0; vertex < size; ++vertex) {
      result.adjacent[vertex] = Row(order.apply(adjacent[order.source(vertex)], size));
    }
    return result;
  }

  // The last place stands for a missing neighbour.
  using Marks = std::array<std::uint32_t, kVertices + 1>;

  // Vertices that a symmetry of the part exchanges have the same mark.
  [[nodiscard]] Marks refined_marks(Vertices part) const {
    const int end = int(std::bit_width(part));
    std::array<std::array<std::uint8_t, 4>, kVertices> nears{};
    for (int vertex = 0; vertex < end; ++vertex) {
      Bits64 rest = adjacent[vertex] & part;
      for (std::uint8_t& near : nears[vertex]) {
        near = std::uint8_t(std::countr_zero(rest | Bits64{1} << kVertices)), rest &= rest - 1;
      }
    }
    std::array<Marks, 2> marks{};
    marks[0].back() = marks[1].back() = ~0U;
    const int rounds = 1 + std::popcount(part) / 2;
    for (int round = 0; round < rounds; ++round) {
      const Marks& old = marks[round % 2];
      for (int vertex = 0; vertex < end; ++vertex) {
        std::uint32_t mark = 5 * old[vertex];
        for (const int near : nears[vertex]) mark += old[near] + 1;
        mark *= 0x9E3779B1;
        marks[1 - round % 2][vertex] = mark ^ mark >> 15;
      }
    }
    return marks[rounds % 2];
  }
};
using IslandGraph = BasicIslandGraph<kMaxVertices, std::uint16_t, Relabelling>;
using WideIslandGraph = BasicIslandGraph<kMaxWideVertices, Vertices, WideRelabelling>;

}  // namespace clobber
