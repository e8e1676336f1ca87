// Every tuned number of the search. `bench/tuning.py` tunes them, and measures what each is worth.
//
// Depth is counted in fractions of a ply, and an iteration adds kIteration of them. A weight is the
// depth that a move loses for each logit, or for each doubling of its rank. A share is of 256.
#pragma once

#include <array>

namespace clobber {

constexpr int kIteration = 32;

struct SearchParameters {
  int move_cost = 24;  // of any move

  // A move is not even played if these would take it more than `horizon` beyond the depth left.
  int prune_by_prior = 38, prune_by_rank = 14, horizon = 21;

  // Late move reductions, for a prior below the best, a late rank, an evaluation below that of the
  // position before the move, and one below alpha.
  int by_prior = 76, by_rank = 15, by_drop = 35, by_shortfall = 76;
  // These grow with the depth left, since there the next iteration can still mend a mistake.
  int by_rank_a_depth = 17, by_shortfall_a_depth = 40;
  // The network may be wrong by any amount, so there is a limit to what an evaluation costs.
  int most_by_evaluation = 160;
  // The root's moves are in the order of their last scores, and have no priors.
  int root_by_rank = 12, root_by_shortfall = 50;
  // A move that beats alpha is searched again only if it was reduced by more than this.
  int least_for_research = 8;

  // The share of a move's history that is added to its prior.
  int history_share = 24;
  // The share of a position's own evaluation in its score: at the horizon, and from a depth on.
  int leaf_share = 168, inner_share = 20, inner_depth = 64;

  // Plain alpha-beta, whose score is exact if it reaches the end of every line.
  static SearchParameters plain() {
    return {.prune_by_prior = 0,
            .prune_by_rank = 0,
            .by_prior = 0,
            .by_rank = 0,
            .by_rank_a_depth = 0,
            .most_by_evaluation = 0,
            .root_by_rank = 0,
            .leaf_share = 0,
            .inner_share = 0};
  }
};

struct NamedParameter {
  const char* name;
  int SearchParameters::* member;
  int least, most;
};

constexpr std::array<NamedParameter, 18> kSearchParameters{{
    {"move_cost", &SearchParameters::move_cost, 8, 64},
    {"prune_by_prior", &SearchParameters::prune_by_prior, 0, 256},
    {"prune_by_rank", &SearchParameters::prune_by_rank, 0, 64},
    {"horizon", &SearchParameters::horizon, 0, 128},
    {"by_prior", &SearchParameters::by_prior, 0, 256},
    {"by_rank", &SearchParameters::by_rank, 0, 64},
    {"by_drop", &SearchParameters::by_drop, 0, 256},
    {"by_shortfall", &SearchParameters::by_shortfall, 0, 256},
    {"by_rank_a_depth", &SearchParameters::by_rank_a_depth, 0, 64},
    {"by_shortfall_a_depth", &SearchParameters::by_shortfall_a_depth, 0, 256},
    {"most_by_evaluation", &SearchParameters::most_by_evaluation, 0, 512},
    {"root_by_rank", &SearchParameters::root_by_rank, 0, 64},
    {"root_by_shortfall", &SearchParameters::root_by_shortfall, 0, 256},
    {"least_for_research", &SearchParameters::least_for_research, 0, 96},
    {"history_share", &SearchParameters::history_share, 0, 128},
    {"leaf_share", &SearchParameters::leaf_share, 0, 224},
    {"inner_share", &SearchParameters::inner_share, 0, 160},
    {"inner_depth", &SearchParameters::inner_depth, 1, 256},
}};

}  // namespace clobber
