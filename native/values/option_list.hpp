// One side's options while a form is simplified. The usual few need no allocation.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "values/form_table.hpp"

namespace clobber {

class OptionList {
 public:
  OptionList() {}  // NOLINT(*-member-init): only what is filled is read
  OptionList(const OptionList&) = delete;
  OptionList& operator=(const OptionList&) = delete;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Form* begin() const { return first_; }
  [[nodiscard]] Form* end() const { return first_ + size_; }
  Form& operator[](std::size_t i) const { return first_[i]; }

  // New places are to be filled by the caller.
  void resize(std::size_t size) {
    if (size > capacity_) grow(2 * size);
    size_ = size;
  }

 private:
  static constexpr std::size_t kUsualOptions = 32;

  [[gnu::noinline]] void grow(std::size_t capacity) {
    std::vector<Form> larger(capacity);
    std::copy(begin(), end(), larger.begin());
    many_ = std::move(larger);
    first_ = many_.data(), capacity_ = capacity;
  }

  std::array<Form, kUsualOptions> few_;
  std::vector<Form> many_;
  Form* first_ = few_.data();
  std::size_t size_ = 0, capacity_ = kUsualOptions;
};

}  // namespace clobber
