// The key by which a writer finds its claims about who moves last. A name would take several times
// as long to make, and a walk looks up some fifty positions for each claim.
//
// It is a hash, but no result rests on it: two positions with one key would only give a proof that
// the checker refuses.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "checker/names.hpp"
#include "support/key.hpp"
#include "values/island_key.hpp"

namespace clobber {

// The sum of the islands' keys, so that their order does not matter.
class ClaimKey {
 public:
  ClaimKey() = default;

  explicit ClaimKey(std::string_view position_name) {
    for (checker::Reader reader(position_name.substr(checker::kCountBytes)); !reader.at_end();) {
      const std::string_view sides = reader.bytes(2);
      const int width = std::uint8_t(sides[0]), height = std::uint8_t(sides[1]);
      const std::string_view cells = reader.bytes((width * height + 3) / 4);
      if (width * height > kSmallBox) {
        add({sides.data(), sides.size() + cells.size()});
        continue;
      }
      checker::expect(height <= width);
      std::array<Bits64, 4> stones{};
      for (int y = 0, place = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++place) {
          stones[checker::cell_at(cells, place)] |= bit<Bits64>(y * (width + 1) + x);
        }
      }
      checker::expect((stones[1] | stones[2]) != 0);
      if (const auto key = small_key(stones[1], stones[2], width + 1)) add(*key);
    }
  }

  void add(const SmallKey& island) {
    const auto [a, b, c] = island.words;
    add(Key().with(a | std::uint64_t{b} << 32, c | std::uint64_t{island.swapped} << 32));
  }

  // For an island that has no small key.
  void add(std::string_view island_name) {
    Key key;
    for (const char byte : island_name) key = key.with(std::uint8_t(byte), ~std::uint64_t{0});
    add(key);
  }

  // 96 bits, which keep a billion claims apart.
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(&sum_), 12};
  }

 private:
  void add(Key key) { sum_.low += key.low, sum_.high += key.high; }

  Key sum_;
};

}  // namespace clobber
