#include "solver/fdtd/run_sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "solver/fdtd/cut_short.hpp"
#include "solver/fdtd/joined_tables.hpp"

namespace maxton::fdtd {
namespace {

struct Runs {
  std::vector<double> frequencies;
  std::vector<std::string> warnings;
  RunPlanner planner;
  /// The first and the last, which stand for the rest until their turn comes.
  std::array<std::unique_ptr<Plan>, 2> ends;
};

class Sequence final : public Simulation {
 public:
  Sequence(std::shared_ptr<const Runs> runs, Device device, const Ranks& ranks)
      : runs_(std::move(runs)),
        device_(device),
        ranks_(ranks),
        results_(runs_->frequencies),
        queue_(runs_->frequencies.size()),
        unsettled_after_(queue_.size()),
        current_(runs_->ends.front()->start(device, ranks)) {
    std::iota(queue_.begin(), queue_.end(), 0);
  }

  std::optional<Ending> advance(const FrameSink& sink) override {
    std::optional<Ending> ending = current_->advance(sink);
    if (!ending) return std::nullopt;
    const bool unsettled = ending->reason == "unsettled";
    if (!ending->failure.empty() && !unsettled) {
      ending->failure =
          fmt::format("in the run for {:.6g} Hz, {}", runs_->frequencies[run()], ending->failure);
      return ending;
    }
    const std::int64_t steps = current_->progress().steps;
    unsettled_after_[run()] = unsettled ? static_cast<double>(steps) : 0;
    steps_before_ += steps;
    std::vector<Table> tables = current_->tables();
    if (std::ranges::any_of(tables, is_cut_short)) ++cut_short_;
    results_.set(run(), std::move(tables));
    ++done_;
    start_next();
    if (current_) return std::nullopt;
    return unsettled_runs().empty() ? ending : unsettled_ending();
  }

  [[nodiscard]] Progress progress() const override {
    if (!current_) return {steps_before_, 1, fmt::format("{} runs", runs_->frequencies.size())};
    const Progress own = current_->progress();
    return {steps_before_ + own.steps,
            (static_cast<double>(done_) + own.fraction) / static_cast<double>(queue_.size()),
            fmt::format("run {} of {}", done_ + 1, queue_.size())};
  }

  void transfer(Archive& archive) override {
    archive.value("runs/steps_before", steps_before_);
    archive.value("runs/done", done_);
    archive.value("runs/cut_short", cut_short_);
    archive.list("runs/queue", queue_);
    archive.list("runs/unsettled_after", unsettled_after_);
    results_.transfer(archive);
    const bool is_under_way = done_ < std::ssize(queue_);
    if (archive.is_loading()) {
      if (!is_under_way) {
        queue_ = unsettled_runs();
        done_ = 0;
      }
      start_next();
    }
    if (is_under_way) current_->transfer(archive);
  }

  std::vector<Table> tables() override {
    if (done_ == 0 && progress().steps == 0) return JoinedTables::named(current_->tables());
    if (current_ && current_->progress().steps > 0) results_.set_shape(current_->tables());
    std::vector<Table> tables = results_.joined();
    if (cut_short_ > 0) {
      mark_cut_short(tables,
                     fmt::format("in {} of the {} runs", cut_short_, runs_->frequencies.size()));
    }
    return tables;
  }

 private:
  [[nodiscard]] std::size_t run() const { return static_cast<std::size_t>(queue_[done_]); }

  void start_next() {
    // The device may have room for only one.
    current_.reset();
    if (done_ == std::ssize(queue_)) return;
    current_ = runs_->planner(run(), 2 * static_cast<std::int64_t>(unsettled_after_[run()]))
                   ->start(device_, ranks_);
  }

  [[nodiscard]] std::vector<double> unsettled_runs() const {
    std::vector<double> runs;
    for (std::size_t run = 0; run < unsettled_after_.size(); ++run) {
      if (unsettled_after_[run] > 0) runs.push_back(static_cast<double>(run));
    }
    return runs;
  }

  [[nodiscard]] Ending unsettled_ending() const {
    const std::vector<double> runs = unsettled_runs();
    const auto first = static_cast<std::size_t>(runs.front());
    return {"unsettled",
            fmt::format("{} of the {} runs had not settled, the first of them for {:.6g} Hz after "
                        "{} steps; `maxton resume` takes those again for twice as long, or set "
                        "time.max_duration, time.tolerance or a fixed time.duration",
                        runs.size(), unsettled_after_.size(), runs_->frequencies[first],
                        unsettled_after_[first])};
  }

  std::shared_ptr<const Runs> runs_;
  Device device_;
  Ranks ranks_;
  JoinedTables results_;
  /// The runs to take, of which `done_` are over.
  std::vector<double> queue_;
  std::int64_t done_ = 0;
  std::int64_t steps_before_ = 0;
  /// How many runs of a fixed length ended too soon.
  std::int64_t cut_short_ = 0;
  /// For each run, the steps after which it last ended unsettled, or 0.
  std::vector<double> unsettled_after_;
  /// Null once all are over.
  std::unique_ptr<Simulation> current_;
};

class SequencePlan final : public Plan {
 public:
  explicit SequencePlan(std::shared_ptr<const Runs> runs) : runs_(std::move(runs)) {}

  [[nodiscard]] Workload workload() const override {
    Workload all = runs_->ends[0]->workload();
    const Workload last = runs_->ends[1]->workload();
    all.steps = static_cast<std::int64_t>(
        std::min(over_all(static_cast<double>(all.steps), static_cast<double>(last.steps)), 1e18));
    all.table_bytes = over_all(all.table_bytes, last.table_bytes);
    all.state_bytes = std::max(all.state_bytes, last.state_bytes);
    all.warnings.append_range(runs_->warnings);
    if (all.steps == 0) return all;
    all.description.push_back(
        fmt::format("{} runs, which keep the angle at each frequency; angle_at makes it one",
                    runs_->frequencies.size()));
    return all;
  }

  [[nodiscard]] Demand demand(Device device, int ranks) const override {
    const Demand first = runs_->ends[0]->demand(device, ranks);
    const Demand last = runs_->ends[1]->demand(device, ranks);
    // The results are held as rows, and once more when they are joined.
    return {std::max(first.host_bytes, last.host_bytes) + 2 * workload().table_bytes,
            std::max(first.gpu_bytes, last.gpu_bytes), over_all(first.seconds, last.seconds)};
  }

  [[nodiscard]] bool gains_from_gpu() const override { return runs_->ends[0]->gains_from_gpu(); }

  [[nodiscard]] std::unique_ptr<Simulation> start(Device device,
                                                  const Ranks& ranks) const override {
    return std::make_unique<Sequence>(runs_, device, ranks);
  }

 private:
  [[nodiscard]] double over_all(double first, double last) const {
    return (first + last) / 2 * static_cast<double>(runs_->frequencies.size());
  }

  std::shared_ptr<const Runs> runs_;
};

}  // namespace

std::unique_ptr<Plan> plan_sequence(std::vector<double> frequencies,
                                    std::vector<std::string> warnings, RunPlanner planner) {
  std::array ends = {planner(0, 0), planner(frequencies.size() - 1, 0)};
  return std::make_unique<SequencePlan>(std::make_shared<Runs>(
      std::move(frequencies), std::move(warnings), std::move(planner), std::move(ends)));
}

}  // namespace maxton::fdtd
