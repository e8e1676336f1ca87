// What the network sees of a game value: where it falls on four ladders of simple games.
#pragma once

#include <array>
#include <bit>

#include "eval/network.hpp"
#include "values/forms.hpp"

namespace clobber {

class RestRows {
 public:
  // The ladders are -4 to 4 times up, the same plus * and plus *2, and the integers -4 to 4.
  RestRows(Forms& forms, Meter& meter) : forms_(forms) {
    const Form up = forms.make({kZero}, {forms.nimber(1)}, meter);
    for (int i = 0; i < kLadders; ++i) {
      const bool of_ups = i + 1 < kLadders;
      Form rung = of_ups ? forms.nimber(i) : kZero;
      for (int n = 0; n <= 4; ++n) {
        const Profile profile = forms.profile(rung);
        const std::uint64_t itself = (profile.below & profile.above).plain;
        ladders_[i] = ladders_[i] | LandmarkSet{itself, n > 0 ? itself : 0};
        rung = forms.sum(rung, of_ups ? up : forms.integer(1), meter);
      }
    }
  }

  template <class Visit>
  void for_each_row(Form g, Visit visit) const {
    const Profile profile = forms_.profile(g);
    for (int i = 0; i < kLadders; ++i) {
      visit(first_row_ + 100 * i + 10 * size(profile.below & ladders_[i]) +
            size(profile.above & ladders_[i]));
    }
  }

 private:
  static constexpr int kLadders = 4;
  static_assert(100 * kLadders == kValueRows);

  static int size(LandmarkSet set) { return std::popcount(set.plain) + std::popcount(set.negated); }

  const Forms& forms_;
  int first_row_ = bias_row() + 1;
  std::array<LandmarkSet, kLadders> ladders_{};
};

}  // namespace clobber
