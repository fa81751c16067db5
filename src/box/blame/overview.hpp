#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "box/blame/retention.hpp"

namespace babelci::box {

/// Counts over any number of runs, and the few of them that a report has room for.
class Overview {
 public:
  struct Link {
    std::string from;
    std::string to;
    std::size_t calls = 0;
    std::size_t blames = 0;  ///< The runs whose blamed break showed on this link.
  };

  explicit Overview(std::size_t room) : room_(room) {}

  /// Runs come newest first.
  void add(KeptRun kept);
  /// Newest first. Before the newest runs come one failure for each blamed box, one good run of
  /// each name to put beside it, and more failures, in up to half of the room.
  std::vector<const KeptRun*> chosen() const;

  std::size_t runs = 0;
  std::size_t failed_runs = 0;
  std::map<std::string, std::size_t> blames;  ///< The runs that blame each box.
  std::vector<Link> links;                    ///< In the order that they were first seen.

 private:
  enum class Claim : std::uint8_t { first_of_its_box, failure, first_good_one, recent };
  struct Entry {
    Claim claim;
    KeptRun kept;
  };

  void count_links(const Run& run);

  std::size_t room_;
  std::vector<Entry> entries_;
  std::set<std::string> good_titles_;
  std::map<std::pair<std::string, std::string>, std::size_t> link_places_;
};

}  // namespace babelci::box
