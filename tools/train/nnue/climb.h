// The record of a folder's generations: "yueqi climb 1", a heading, and for each a line of its number, the core-seconds
// that it took and the Elo that best.yqnn gained by it, parted by tabs.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace yueqi::training {

class Climb {
 public:
  // Goes on with that generation's line. Throws Error for a file that is no such record.
  Climb(std::filesystem::path file, int generation, int cores);

  // Runs one of the generation's steps, and adds its time on all cores. A step that is killed is not counted.
  bool timed(const std::function<bool()>& step);
  void finish(double gain);
  // Elo against core-hours, both summed up.
  std::string table() const;

 private:
  struct Row {
    std::int64_t core_seconds = 0;
    std::int64_t gain = 0;
  };

  void save() const;

  std::filesystem::path file_;
  int generation_;
  int cores_;
  std::map<int, Row> rows_;
};

}  // namespace yueqi::training
