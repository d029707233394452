#include <fmt/core.h>
#include <omp.h>

#include <iostream>
#include <optional>

#include "app/commands.hpp"
#include "app/edition.hpp"
#include "app/slurm/outcome.hpp"
#include "app/slurm/program.hpp"
#include "app/slurm/script.hpp"
#include "app/sweep/records.hpp"
#include "app/text.hpp"
#include "io/config/text.hpp"
#include "io/output/layout.hpp"

namespace maxton::app {
namespace {

using namespace slurm;
namespace fs = std::filesystem;
using Contents = io::RunDirectory::Contents;

constexpr double kLargeGpuBytes = 80e9;

/// Only the job can tell for sure, and by then it has waited in the queue.
void warn_of_shortage(double needed, double likely, std::string_view what) {
  if (needed <= likely) return;
  std::cerr << fmt::format("warning: the job needs {} {}, and may find only {}\n",
                           bytes_text(needed), what, bytes_text(likely));
}

void require_means(Device device) {
  if (!is_on_path("sbatch")) {
    throw io::InputError(
        "maxton submit: sbatch is not on PATH; submit from a Slurm cluster's login node, or use "
        "`maxton run` here");
  }
  if (device == Device::cuda && !kBuiltWithCuda) {
    throw io::InputError("maxton submit: --gpus: this build is CPU-only; build it with CUDA");
  }
}

void write_file(const fs::path& file, const std::string& text) {
  io::Descriptor(file, O_WRONLY | O_CREAT | O_TRUNC).write(text);
}

void save_copy(const io::PortableConfig& config, const fs::path& file) {
  for (const auto& [place, original] : config.data) {
    const fs::path copy = file.parent_path() / place;
    if (exists(copy) && equivalent(copy, original)) continue;
    create_directories(copy.parent_path());
    // The copy of a read-only file cannot be written over.
    remove(copy);
    copy_file(original, copy);
  }
  write_file(file, config.text);
}

/// A run or a sweep that has been validated, on its way into the queue.
class Submitter {
 public:
  Submitter(const JobOptions& options, const fs::path& directory, const Request& request)
      : directory_(directory),
        request_(request),
        work_{.name = fs::path(options.config).stem(),
              .directory = weakly_canonical(absolute(directory))} {
    const std::string path = work_.directory;
    if (io::has_control_characters(path) || path.contains('\\')) {
      throw refusal("Slurm cannot write a log under a path with a backslash or a line break");
    }
    validate(options);
  }

  void print_script() {
    if (find_work()) std::cout << batch_script(request_, work_);
  }

  /// The job that does the work, old or new. Nothing if there is no work left.
  std::optional<Submission> submit() {
    if (auto job = queued_job()) return job;
    if (!find_work()) return std::nullopt;
    require_means(request_.device());
    const auto lock = lock_job_folder();
    // Another submit may have got in before the lock.
    if (auto job = queued_job()) return job;
    save_inputs();
    write_file(script_of(directory_), batch_script(request_, work_));
    Submission job = enqueue(directory_, fingerprint());
    print_summary(job);
    return job;
  }

 private:
  [[nodiscard]] std::string fingerprint() const {
    return std::string(io::fingerprint_of(config_.resolved));
  }

  [[nodiscard]] io::InputError refusal(std::string_view reason) const {
    return io::InputError(
        fmt::format("{}: {}; choose another folder with -o", directory_.string(), reason));
  }

  /// The job's nodes are not this one, so this one's memory and GPU do not count.
  void validate(const JobOptions& options) {
    omp_set_num_threads(request_.profile().cores_per_rank);
    double disk_bytes = 0;
    const auto measure = [&](const Job& job) {
      const Demand demand = job.demand(request_.device(), request_.ranks());
      disk_bytes += job.disk_bytes(demand);
      return demand;
    };
    const io::Sweep sweep(options.config, options.overrides, options.edition);
    if (sweep.varies()) {
      survey_ = sweep::survey(sweep, options, measure);
      config_ = survey_->whole;
      work_.demand = peak_demand(*survey_);
    } else {
      const Job job(options, sweep.load(0));
      job.print_warnings();
      config_ = job.config();
      work_.demand = measure(job);
    }
    warn_of_shortage(disk_bytes, io::free_disk_bytes(directory_), "of disk space");
    warn_of_shortage(work_.demand.gpu_bytes, kLargeGpuBytes, "on each GPU");
  }

  [[nodiscard]] std::optional<Submission> queued_job() const {
    auto job = last_submission(directory_);
    if (!job || job->tasks().empty()) return std::nullopt;
    if (job->fingerprint != fingerprint()) {
      throw refusal(fmt::format("job {} is queued for it, with a different config", job->id));
    }
    std::cout << fmt::format(
                     "{}: this run is already queued as job {}, so it is not submitted again\n",
                     directory_.string(), job->id)
              << std::flush;
    return job;
  }

  /// Looks at what the folder holds, and says so if no work is left.
  bool find_work() {
    contents_ = io::RunDirectory(directory_, alone_).contents(config_);
    if (contents_ == Contents::other_run) throw refusal("holds a run of a different config");
    if (contents_ == Contents::users_files) throw refusal("holds files that Maxton did not write");
    if (survey_) {
      work_.points = contents_ == Contents::nothing ? all_points(*survey_)
                                                    : unfinished_points(*survey_, directory_);
    }
    if (survey_ ? !work_.points.empty() : contents_ != Contents::finished) return true;
    std::cout << directory_.string() << ": this run is already finished, so it is not submitted\n";
    return false;
  }

  [[nodiscard]] io::Ledger lock_job_folder() const {
    const fs::path folder = directory_ / io::layout::kJob;
    std::error_code error;
    create_directories(folder, error);
    if (error) throw refusal(fmt::format("cannot write here ({})", error.message()));
    return {folder / ".lock", directory_};
  }

  void save_inputs() const {
    if (!survey_) {
      save_copy(config_.portable, config_of(directory_));
      return;
    }
    io::RunDirectory directory(directory_, alone_);
    sweep::save(*survey_, contents_ == Contents::nothing, directory, alone_);
  }

  void print_summary(const Submission& job) const {
    const bool on_gpu = request_.device() == Device::cuda;
    std::cout << fmt::format(
                     "Submitted job {}{}\n  ranks   {}, each with {} of memory{} and "
                     "cores_per_rank = {}\n"
                     "  time    {} at a sitting, for a run of about {}\n  script  {}\n"
                     "`maxton status {}` shows its progress\n",
                     job.id,
                     survey_ ? fmt::format(", an array of {} points", work_.points.size()) : "",
                     request_.ranks(), bytes_text(request_.bytes(work_.demand)),
                     on_gpu ? fmt::format(", {} on a GPU", bytes_text(work_.demand.gpu_bytes)) : "",
                     request_.profile().cores_per_rank,
                     duration_text(60.0 * request_.minutes(work_.demand)),
                     duration_text(work_.demand.seconds), script_of(directory_).string(),
                     directory_.string())
              << std::flush;
  }

  fs::path directory_;
  const Request& request_;
  io::Team alone_{Ranks()};
  Work work_;
  /// Of the run, or standing for the sweep.
  io::Config config_;
  std::optional<sweep::Survey> survey_;
  Contents contents_ = Contents::nothing;
};

}  // namespace

void submit(CommandLine& line) {
  JobOptions options;
  fs::path directory;
  bool dry_run = false;
  bool wait = false;
  add_output_option(line, directory);
  Request request(line);
  options.add_set_option(line);
  auto add = line.add_options();
  add("dry-run", po::bool_switch(&dry_run), "Print the batch script; write and submit nothing.");
  add("wait", po::bool_switch(&wait), "Wait through all requeues, and exit with the run's status.");
  if (!line.parse("CONFIG", options.config)) return;
  if (directory.empty()) directory = options.default_directory();
  request.settle();
  options.edition = edition_to_continue(options, directory);

  Submitter submitter(options, directory, request);
  if (dry_run) {
    submitter.print_script();
  } else if (const auto job = submitter.submit(); job && wait) {
    await_outcome(*job, directory);
  }
}

}  // namespace maxton::app
