// What a long call may spend, and how it is stopped.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <utility>

namespace clobber {

// Unwinds a search whose budget is spent. Nothing half-computed may be stored on the way out.
struct Stopped : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the budget is spent"; }
};

// Shared by all threads of one job, which may take several calls.
class Budget {
 public:
  static constexpr double kForever = std::numeric_limits<double>::infinity();
  static constexpr std::uint64_t kAnyNodes = std::numeric_limits<std::uint64_t>::max();

  // Told the nodes and seconds so far, every few milliseconds, on the caller's thread. It returns
  // true to stop the job, and may throw.
  using Poll = std::function<bool(std::uint64_t, double)>;

  explicit Budget(double seconds = kForever, std::uint64_t nodes = kAnyNodes, Poll poll = {})
      : seconds_(seconds), max_nodes_(nodes), poll_(std::move(poll)) {}

  // The same clock and poll, with at most so many nodes of its own. The poll is told the whole's
  // nodes too, and those are the caller's to charge.
  Budget(const Budget& whole, std::uint64_t nodes)
      : start_(whole.start_),
        seconds_(whole.seconds_),
        max_nodes_(nodes),
        poll_(whole.poll_),
        earlier_nodes_(whole.nodes()) {}

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  // Counts nodes that a part of the job spent on a budget of its own.
  void charge(std::uint64_t nodes) { nodes_.fetch_add(nodes, std::memory_order_relaxed); }
  // Forgets the time since `elapsed` was read, which went into something other than the job.
  void rewind(double elapsed) {
    start_ =
        Clock::now() - std::chrono::round<Clock::duration>(std::chrono::duration<double>(elapsed));
    next_poll_ = elapsed;
  }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t nodes_left() const {
    return max_nodes_ - std::min(max_nodes_, nodes());
  }
  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  friend class Meter;
  using Clock = std::chrono::steady_clock;
  // Soon enough for a stop to feel instant, and seldom enough that the GIL costs nothing.
  static constexpr double kPollSeconds = 0.005;

  Clock::time_point start_ = Clock::now();
  double seconds_;
  std::uint64_t max_nodes_;
  Poll poll_;
  std::uint64_t earlier_nodes_ = 0;
  double next_poll_ = kPollSeconds;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> stopped_ = false;
};

// Counts one thread's nodes against a budget, and reads the clock now and then. Only the caller's
// thread polls. `cancelled` stops this thread without spending the budget.
class Meter {
 public:
  explicit Meter(Budget& budget, bool polls = true, const std::atomic<bool>* cancelled = nullptr)
      : budget_(budget), polls_(polls), cancelled_(cancelled) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { budget_.nodes_.fetch_add(nodes_, std::memory_order_relaxed); }

  // Counts a position whose moves are about to be generated. Throws Stopped.
  void count_node() {
    tick();
    ++nodes_;
  }

  // Marks work that is no node but takes time. Throws Stopped.
  void tick(int weight = 1) {
    countdown_ -= weight;
    if (countdown_ <= 0) check();
  }

  void check() {
    const std::uint64_t nodes = budget_.nodes_.fetch_add(nodes_) + nodes_;
    nodes_ = 0;
    const double elapsed = budget_.elapsed();
    if (nodes >= budget_.max_nodes_ || elapsed >= budget_.seconds_) budget_.stop();
    if (polls_ && budget_.poll_ && elapsed >= budget_.next_poll_) {
      budget_.next_poll_ = elapsed + Budget::kPollSeconds;
      if (budget_.poll_(budget_.earlier_nodes_ + nodes, elapsed)) budget_.stop();
    }
    if (budget_.stopped() || (cancelled_ != nullptr && *cancelled_)) throw Stopped();
    countdown_ = int(std::min(kTicksPerCheck, budget_.max_nodes_ - nodes));
  }

 private:
  // Well under a millisecond of search, and far longer than reading the clock takes.
  static constexpr std::uint64_t kTicksPerCheck = 256;

  Budget& budget_;
  bool polls_;
  const std::atomic<bool>* cancelled_;
  int countdown_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace clobber
