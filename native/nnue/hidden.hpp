// The hidden layer of a network: 16-bit sums, added in vector registers.
//
// Its width is a constant in the hot loops, so that the sums stay in registers. `with_hidden` is
// the one place that turns the width in a file into that constant.
#pragma once

#include <array>

#include "vectors.hpp"

namespace clobber {

// The hidden units that fill one cache line.
struct alignas(64) Block : Units<32> {
  static constexpr int kUnits = 32;
};

template <int Width>
struct Hidden {
  static constexpr int kBlocks = Width / Block::kUnits;
  std::array<Block, kBlocks> blocks;

  void load(const Block* from) {
    for (int i = 0; i < kBlocks; ++i) blocks[i] = from[i];
  }
  void store(Block* to) const {
    for (int i = 0; i < kBlocks; ++i) to[i] = blocks[i];
  }
  void add(const Block* weights, int feature) {
    for (int i = 0; i < kBlocks; ++i) blocks[i] += weights[feature * kBlocks + i];
  }
  void subtract(const Block* weights, int feature) {
    for (int i = 0; i < kBlocks; ++i) blocks[i] -= weights[feature * kBlocks + i];
  }
};

// The widths that a network may have, in rising order. Each one adds to the time to compile.
constexpr std::array kHiddenWidths{32, 64, 128};
using WidestHidden = Hidden<kHiddenWidths.back()>;

// Calls `run` with a hidden layer of zeros. `width` must be one of kHiddenWidths.
template <std::size_t Index = 0, class Run>
[[gnu::always_inline]] inline auto with_hidden(int width, Run run) {
  if constexpr (Index + 1 < kHiddenWidths.size()) {
    if (width != kHiddenWidths[Index]) [[unlikely]] {
      return with_hidden<Index + 1>(width, run);
    }
  }
  return run(Hidden<kHiddenWidths[Index]>{});
}

}  // namespace clobber
