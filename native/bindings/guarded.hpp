// An object that serves one call at a time. Another thread, or a callback, is refused meanwhile.
#pragma once

#include <atomic>
#include <exception>
#include <stdexcept>
#include <utility>

// With `kFragile`, a call that throws may leave the object half changed, so it serves no more.
template <class Object, bool kFragile = false>
class Guarded {
 public:
  template <class... Arguments>
  explicit Guarded(Arguments&&... arguments) : object_(std::forward<Arguments>(arguments)...) {}
  Guarded(const Guarded&) = delete;
  Guarded(Guarded&&) = delete;

  class Use {
   public:
    explicit Use(Guarded& owner) : owner_(owner) {
      if (owner.taken_.exchange(true)) {
        throw std::runtime_error(kFragile
                                     ? "the object is in use by another call, or one has failed"
                                     : "the object is in use by another call");
      }
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { owner_.taken_ = kFragile && std::uncaught_exceptions() > exceptions_; }

    Object& operator*() const { return owner_.object_; }
    Object* operator->() const { return &owner_.object_; }

   private:
    Guarded& owner_;
    int exceptions_ = std::uncaught_exceptions();
  };

  Use use() { return Use(*this); }

 private:
  Object object_;
  std::atomic<bool> taken_ = false;
};
