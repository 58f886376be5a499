#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>

#include "engine/invariant.h"

namespace fairdeal {

// A list of at most `Capacity` items that never allocates. It converts to a span.
template <class T, std::size_t Capacity>
class FixedList {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  FixedList() = default;
  FixedList(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  explicit FixedList(std::span<const T> items) { append(items); }

  void push_back(const T& item) {
    INVARIANT(size_ < Capacity);
    items_[size_++] = item;
  }
  // Quicker than push_back for a wide item, whose copy would wait for its fields to be stored.
  template <class... Fields>
  T& emplace_back(const Fields&... fields) {
    INVARIANT(size_ < Capacity);
    return *std::construct_at(&items_[size_++], fields...);
  }
  void append(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }
  void clear() { size_ = 0; }

  static constexpr std::size_t capacity() { return Capacity; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T& front() { return items_[0]; }
  const T& front() const { return items_[0]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }

  friend bool operator==(const FixedList& a, const FixedList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  std::array<T, Capacity> items_{};
  std::size_t size_ = 0;
};

}  // namespace fairdeal
