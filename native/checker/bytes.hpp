// Reads bytes that anyone may have written, and never past their end.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace checker {

struct Malformed : std::exception {};

inline void expect(bool well_formed) {
  if (!well_formed) throw Malformed();
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : left_(bytes) {}

  [[nodiscard]] bool at_end() const { return left_.empty(); }

  std::string_view bytes(std::size_t count) {
    expect(count <= left_.size());
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }

  int byte() { return std::uint8_t(bytes(1)[0]); }

  // Seven bits a byte, the lowest first; the top bit says that more follow. At most 28 bits.
  int number() {
    int value = 0;
    for (int shift = 0;; shift += 7) {
      const int next = byte();
      expect(shift < 28);
      value |= (next & 127) << shift;
      if (next < 128) return value;
    }
  }

 private:
  std::string_view left_;
};

inline void append_number(std::string& bytes, std::size_t value) {
  for (; value >= 128; value >>= 7) bytes += char(value | 128);
  bytes += char(value);
}

}  // namespace checker
