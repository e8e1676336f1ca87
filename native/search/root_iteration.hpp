// One iteration over the root's moves, which threads take in turn. They search the expected best
// moves together, since the others need their score as alpha ("young brothers wait"). Then each
// takes a move of its own, and a thread that finds none left joins one that is unfinished.
#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "alphabeta.hpp"

namespace clobber {

struct RootMove {
  ScoredMove scored;  // with its static evaluation
  int score;          // of its last search
};

class RootIteration {
 public:
  struct Job {
    ScoredMove scored;
    int place, alpha;
  };

  // The best `lines` of the moves get exact scores.
  RootIteration(std::vector<RootMove> moves, int lines)
      : before_(std::move(moves)), is_finished_(before_.size()), lines_(std::size_t(lines)) {}

  // Nothing once every move is finished.
  std::optional<Job> take() {
    const std::scoped_lock lock(mutex_);
    if (is_over()) return std::nullopt;
    const bool has_alpha = finished_.size() >= lines_;
    const std::size_t place = has_alpha && untaken_ < before_.size() ? untaken_ : unfinished_;
    untaken_ = std::max(untaken_, place + 1);
    return Job{before_[place].scored, int(place),
               has_alpha ? finished_[lines_ - 1].score : -kInfinity};
  }

  // Ties keep their order: where every move loses, the one that held out longest stays first.
  void finish(int place, int score) {
    const std::scoped_lock lock(mutex_);
    if (is_finished_[place]) return;
    is_finished_[place] = true;
    while (unfinished_ < before_.size() && is_finished_[unfinished_]) ++unfinished_;
    finished_.insert(std::ranges::upper_bound(finished_, score, std::greater(), &RootMove::score),
                     {before_[place].scored, score});
  }

  [[nodiscard]] bool is_over() const { return unfinished_ == before_.size(); }

  // Once no thread is at work: the finished moves, the best first, and then the others.
  [[nodiscard]] std::vector<RootMove> moves() const {
    std::vector<RootMove> all = finished_;
    for (std::size_t place = unfinished_; place < before_.size(); ++place) {
      if (!is_finished_[place]) all.push_back(before_[place]);
    }
    return all;
  }

 private:
  std::vector<RootMove> before_, finished_;
  std::vector<bool> is_finished_;
  std::size_t lines_;
  std::size_t untaken_ = 0, unfinished_ = 0;  // the first such places
  std::mutex mutex_;
};

}  // namespace clobber
