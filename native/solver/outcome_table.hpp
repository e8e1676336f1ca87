// The outcome table: how each Clobber island of up to 14 stones compares with the games of the
// up scale. That takes a byte where a canonical form takes tens, so it reaches three stones further
// than the island table, and it tells who wins most sums of one island and a small value.
//
// As there, islands with one graph share an array with a place for each colouring. The table has
// every polyomino, so it finds one by a perfect hash and stores no keys (Pibiri and Trani,
// "PTHash", 2021): a polyomino's bucket has a pilot, which was chosen so that none collide.
//
// It is one block of bytes that is never changed once it is made. No bytes can crash a look-up, and
// only the caller's checksum vouches that they are right.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "support/memory.hpp"
#include "up_scale.hpp"
#include "values/island_graph.hpp"
#include "values/serialization.hpp"

namespace clobber {

class OutcomeTable {
 public:
  static constexpr int kMostStones = 14;
  using Polyomino = BasicPolyominoKey<kMostStones, Bits64>;

  // A polyomino's order, as its graph numbers the stones, and that graph's number among those of
  // its size.
  struct [[gnu::packed]] Slot {
    std::uint64_t order;
    std::uint16_t graph;
  };

  // A look-up goes in steps, each of which starts to fetch what the next one reads.
  struct Shape {
    const Slot* slot;
    int stones;
  };
  struct Colouring {
    const std::uint8_t* code;
    bool swapped;
  };

  // Room for a table's bytes. Call `open` when they are in it.
  explicit OutcomeTable(std::size_t bytes) : memory_(std::max(bytes, sizeof(Header))) {}

  [[nodiscard]] std::span<std::byte> bytes() const { return {memory_.data(), memory_.size()}; }

  void open() {
    const Header& header = *reinterpret_cast<const Header*>(memory_.data());
    require_intact(header.stones <= kMostStones && header.slots > 0 && header.buckets > 0 &&
                   header.codes > 0 && header.bytes() == memory_.size());
    header_ = header;
    slots_ = reinterpret_cast<Slot*>(memory_.data() + sizeof(Header));
    pilots_ = reinterpret_cast<std::uint16_t*>(slots_ + header.slots);
    codes_ = reinterpret_cast<std::uint8_t*>(pilots_ + header.buckets);
  }

  // Of the islands that it holds; 0 until it is opened.
  [[nodiscard]] int most_stones() const { return int(header_.stones); }

  // For a connected island of 2 to `most_stones` stones.
  template <class Bits>
  [[nodiscard]] std::uint64_t hash(const Bits& island, int stride) const {
    const std::uint64_t hash = scramble(Polyomino(island, stride).links());
    __builtin_prefetch(pilots_ + bucket_of(hash));
    return hash;
  }

  [[nodiscard]] Shape shape(std::uint64_t hash, int stones) const {
    const Slot* slot = slots_ + slot_of(hash, pilots_[bucket_of(hash)]);
    __builtin_prefetch(slot);
    return {slot, stones};
  }

  // Left owns the stones `left`, numbered in the order of their squares.
  [[nodiscard]] Colouring colouring(Shape shape, Vertices left) const {
    const auto [place, swapped] = place_of(shape, left);
    __builtin_prefetch(codes_ + place);
    return {codes_ + place, swapped};
  }

  [[nodiscard]] Standing standing(Colouring colouring) const {
    return header_.standings[*colouring.code][colouring.swapped];
  }

 private:
  friend class OutcomeTableBuilder;

  static constexpr int kCodes = 256;

  // It is followed by the slots, the pilots and the codes.
  struct alignas(8) Header {
    std::uint32_t stones, slots, buckets, codes;
    std::array<std::uint32_t, kMostStones + 1> first_code;  // for each size
    std::array<std::array<Standing, 2>, kCodes> standings;  // each with its negative

    [[nodiscard]] std::uint64_t bytes() const {
      return sizeof(Header) + std::uint64_t{sizeof(Slot)} * slots + std::uint64_t{2} * buckets +
             codes;
    }
  };

  [[nodiscard]] std::size_t bucket_of(std::uint64_t hash) const {
    return std::size_t((hash >> 32) * header_.buckets >> 32);
  }
  [[nodiscard]] std::size_t slot_of(std::uint64_t hash, std::uint64_t pilot) const {
    const std::uint64_t mixed = (hash ^ pilot * 0x9E3779B97F4A7C15) * 0xD6E8FEB86659FD93;
    return std::size_t((mixed >> 32) * header_.slots >> 32);
  }

  // A colouring and its opposite share the place of the one in which Right has the first vertex.
  [[nodiscard]] std::pair<std::uint32_t, bool> place_of(Shape shape, Vertices left) const {
    const Vertices colours = Relabelling(shape.slot->order).apply(left, shape.stones);
    const bool swapped = (colours & 1) != 0;
    const std::uint32_t place =
        header_.first_code[shape.stones] +
        (std::uint32_t{shape.slot->graph} << (shape.stones - 1)) +
        ((colours ^ (-Vertices{swapped} & first_vertices(shape.stones))) >> 1);
    return {std::min(place, header_.codes - 1), swapped};
  }

  ZeroPages memory_;
  Header header_{};
  Slot* slots_ = nullptr;
  std::uint16_t* pilots_ = nullptr;
  std::uint8_t* codes_ = nullptr;
};

}  // namespace clobber
