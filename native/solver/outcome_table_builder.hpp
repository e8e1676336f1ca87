// Works out the outcome table, from the smallest islands up. An island's standing follows from its
// options' standings, with no canonical form. An option that is one island is in the table already.
// One that falls apart has pieces that are three stones smaller or more, which have values.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "outcome_table.hpp"
#include "values/value_store.hpp"

namespace clobber {

class OutcomeTableBuilder {
 public:
  // Throws Stopped.
  static std::unique_ptr<OutcomeTable> build(int stones, Meter& meter) {
    OutcomeTableBuilder builder(stones, meter);
    builder.list_polyominoes();
    builder.make_room();
    builder.choose_pilots();
    for (const auto& islands : builder.examples_) {
      for (const Bits384& island : islands) builder.work_out(island);
    }
    std::memcpy(builder.table_->bytes().data(), &builder.table_->header_, sizeof(Header));
    return std::move(builder.table_);
  }

 private:
  using Header = OutcomeTable::Header;
  using Games = Standing::Games;
  static constexpr int kMostStones = OutcomeTable::kMostStones, kStride = 2 * kMostStones;
  using Graph = BasicIslandGraph<kMostStones, std::uint16_t, Relabelling>;

  static constexpr std::size_t kValueBytes = std::size_t{1} << 29, kCachedStandings = 1 << 20;
  // So the last buckets still find a pilot within some tens of tries.
  static constexpr std::size_t kSlotsPerSpare = 16, kBucketSize = 4;
  static constexpr int kCachedCodeBits = 14;

  struct Listed {
    std::uint64_t hash;
    OutcomeTable::Slot slot;
  };
  struct KnownCode {
    Standing options;
    std::uint16_t code_plus_one;
  };

  OutcomeTableBuilder(int stones, Meter& meter)
      : stones_(stones),
        meter_(meter),
        values_(Game::kClobber, kValueBytes, stones - 3),
        scale_(values_.forms, kCachedStandings) {}

  void list_polyominoes() {
    std::map<decltype(Graph::adjacent), std::size_t> numbers;
    for_each_polyomino<kMostStones>(stones_, meter_, [&](const Bits384& island) {
      const int size = count(island);
      const OutcomeTable::Polyomino polyomino(island, kStride);
      const Graph graph(polyomino);
      const Relabelling order = graph.refined_order(first_vertices(size));
      const auto [number, is_new] =
          numbers.try_emplace(graph.relabelled(order, size).adjacent, examples_[size].size());
      if (is_new) examples_[size].push_back(island);
      if (!std::in_range<std::uint16_t>(number->second)) throw OutOfMemory();
      listed_.push_back(
          {scramble(polyomino.links()), {order.bits(), std::uint16_t(number->second)}});
    });
  }

  void make_room() {
    Header header{};
    header.stones = stones_;
    header.slots = std::uint32_t(listed_.size() + listed_.size() / kSlotsPerSpare + 1);
    header.buckets = std::uint32_t(listed_.size() / kBucketSize + 1);
    for (int size = 2; size <= stones_; ++size) {
      header.first_code[size] = header.codes;
      header.codes += std::uint32_t(examples_[size].size() << (size - 1));
    }
    table_ = std::make_unique<OutcomeTable>(std::size_t(header.bytes()));
    std::memcpy(table_->bytes().data(), &header, sizeof header);
    table_->open();
  }

  // The fullest buckets go first, while most slots are free.
  void choose_pilots() {
    std::vector<std::uint32_t> starts(table_->header_.buckets + 1);
    std::size_t fullest = 0;
    for (const Listed& each : listed_) {
      meter_.tick();
      fullest = std::max<std::size_t>(fullest, ++starts[table_->bucket_of(each.hash)]);
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Listed> sorted(listed_.size());
    for (const Listed& each : listed_) {
      meter_.tick();
      sorted[--starts[table_->bucket_of(each.hash)]] = each;
    }
    listed_ = {};
    std::vector<bool> taken(table_->header_.slots);
    for (std::size_t size = fullest; size > 0; --size) {
      for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
        if (starts[i + 1] - starts[i] != size) continue;
        meter_.tick();
        while (!take_slots({&sorted[starts[i]], size}, table_->pilots_[i], taken)) {
          if (++table_->pilots_[i] == 0) throw std::logic_error("a bucket has no pilot");
        }
      }
    }
  }

  bool take_slots(std::span<const Listed> bucket, int pilot, std::vector<bool>& taken) {
    const auto slot = [&](std::size_t i) { return table_->slot_of(bucket[i].hash, pilot); };
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      if (taken[slot(i)]) {
        while (i > 0) taken[slot(--i)] = false;
        return false;
      }
      taken[slot(i)] = true;
    }
    for (std::size_t i = 0; i < bucket.size(); ++i) table_->slots_[slot(i)] = bucket[i].slot;
    return true;
  }

  [[nodiscard]] OutcomeTable::Shape shape_of(const Bits384& island) const {
    return table_->shape(table_->hash(island, kStride), count(island));
  }

  // Only Left's moves are played: Right's are hers in the opposite colouring, negated.
  void work_out(const Bits384& island) {
    const int size = count(island);
    const Vertices all = first_vertices(size);
    below_an_option_.assign(all + 1, 0), below_.resize(all + 1);
    for_each_square(island, [&](int square) {
      meter_.tick(int(all >> 4));
      const Bits384 stone = bit<Bits384>(square);
      const auto from = Vertices(extract(stone, island));
      find_below(island, stone);
      for_each_square(extract(neighbours(stone, kStride), island), [&](int target) {
        const Vertices to = 1U << target;
        for_each_subset(all ^ from ^ to,
                        [&](Vertices left) { below_an_option_[left | from] |= below_[left | to]; });
      });
    });
    const OutcomeTable::Shape shape = shape_of(island);
    for (Vertices left = 0; left <= all; ++left) {
      const auto [place, swapped] = table_->place_of(shape, left);
      if (swapped) continue;
      table_->codes_[place] =
          code_of({below_an_option_[left], Standing::negatives(below_an_option_[all ^ left])});
    }
  }

  // Fills `below_` for each colouring of the island without the stone.
  void find_below(const Bits384& island, const Bits384& stone) {
    const Bits384 rest = (island ^ stone) & neighbours(island ^ stone, kStride);
    std::vector<std::pair<IslandTable::Entry, Bits64>> pieces;
    const auto vertices = Vertices(extract(island ^ stone, island));
    if (rest && flood(bit<Bits384>(lowest(rest)), rest, kStride) == rest) {
      const OutcomeTable::Shape shape = shape_of(rest);
      const Bits64 piece = extract(rest, island);
      return for_each_subset(vertices, [&](Vertices left) {
        const auto colours = Vertices(extract(Bits64{left}, piece));
        below_[left] = table_->standing(table_->colouring(shape, colours)).below;
      });
    }
    for_each_island(rest, kStride, [&](const Bits384& piece) {
      pieces.emplace_back(values_.island_table.entry(piece, kStride), extract(piece, island));
    });
    for_each_subset(vertices, [&](Vertices left) {
      Form sum = kZero;
      for (const auto& [entry, piece] : pieces) {
        const auto colours = Vertices(extract(Bits64{left}, piece));
        sum = values_.forms.sum(sum, values_.island_table.value(entry, colours, meter_), meter_);
      }
      below_[left] = scale_.standing(sum, meter_).below;
    });
  }

  template <class Visit>
  static void for_each_subset(Vertices set, Visit visit) {
    for (Vertices subset = set; subset != 0; subset = (subset - 1) & set) visit(subset);
    visit(0);
  }

  std::uint8_t code_of(Standing options) {
    KnownCode& known =
        known_codes_[scramble(std::bit_cast<std::uint32_t>(options)) >> (64 - kCachedCodeBits)];
    if (known.code_plus_one == 0 || known.options != options) {
      const Standing standing = UpScale::from_options(options);
      auto& standings = table_->header_.standings;
      int code = 0;
      while (code < codes_ && standings[code][0] != standing) ++code;
      standings.at(code) = {standing, -standing};
      codes_ = std::max(codes_, code + 1);
      known = {options, std::uint16_t(code + 1)};
    }
    return std::uint8_t(known.code_plus_one - 1);
  }

  int stones_, codes_ = 0;
  Meter& meter_;
  SmallValues values_;
  UpScale scale_;
  std::unique_ptr<OutcomeTable> table_;
  std::deque<Listed> listed_;
  std::array<std::vector<Bits384>, kMostStones + 1> examples_;  // one of each graph, by size
  std::vector<Games> below_, below_an_option_;                  // for each colouring of one island
  std::vector<KnownCode> known_codes_{std::size_t{1} << kCachedCodeBits};
};

}  // namespace clobber
