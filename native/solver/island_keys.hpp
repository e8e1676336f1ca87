// The key of an island that stays on the board.
#pragma once

#include <cstdint>

#include "compact_image.hpp"
#include "proof_key.hpp"
#include "rules/games.hpp"
#include "support/key.hpp"
#include "values/island_key.hpp"

namespace clobber {

// For an island without a compact image.
template <class Bits>
[[gnu::noinline]] ProofKey sprawling_island_key(const Stones<Bits>& island, int stride,
                                                const Secret& secret) {
  const auto signed_key = [](Key fixed, Fingerprint fingerprint, bool swapped) {
    return ProofKey{swapped ? -fixed.high : fixed.high, fingerprint.add(swapped).value()};
  };
  if (const auto small = small_key(island.mine, island.theirs, stride)) {
    const auto [a, b, c] = small->words;
    return signed_key(Key().with(a | std::uint64_t{b} << 32, c),
                      Fingerprint(secret, Fingerprint::kSmallIsland).add(a).add(b).add(c),
                      small->swapped);
  }
  const int first = lowest(island.all());
  Stones<Bits> moved{island.mine >> first, island.theirs >> first};
  const bool swapped = !has(moved.mine, 0);
  if (swapped) std::swap(moved.mine, moved.theirs);
  return signed_key(Key().with(stride, ~std::uint64_t{0}).with(moved),
                    Fingerprint(secret, Fingerprint::kLargeIsland).add(stride).add(moved), swapped);
}

// The same wherever the island lies, and if its box is small, however it is turned. A swap of
// colours negates the hash, unless that only turns the island.
template <class Bits>
ProofKey island_key(const Stones<Bits>& island, int stride, const Secret& secret) {
  const auto image = compact_image(island, stride);
  if (!image) return sprawling_island_key(island, stride, secret);
  const std::uint64_t sign = -std::uint64_t{image->swapped};
  return {(quick_hash(image->first, image->second) ^ sign) - sign,
          Fingerprint(secret, Fingerprint::kCompactIsland)
              .add(2 * int(image->is_wide) + int(image->swapped))
              .add(Stones<Bits64>{image->first, image->second})
              .value()};
}

}  // namespace clobber
