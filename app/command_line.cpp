#include "app/command_line.hpp"

#include <fmt/core.h>

#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <iostream>
#include <utility>

#include "io/config/text.hpp"

namespace maxton::app {

CommandLine::CommandLine(std::string_view name, std::string_view summary,
                         std::vector<std::string> words)
    : name_(name), summary_(summary), words_(std::move(words)), options_("Options") {}

bool CommandLine::parse(std::string_view operand_name, std::string& operand) {
  add_options()("help,h", "Show this help.");
  const std::string see_help = fmt::format("see `maxton {} --help`", name_);
  std::vector<std::string> operands;
  try {
    // An abbreviation that works today could mean another option in a later release.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    const auto parsed = po::command_line_parser(words_).options(options_).style(style).run();
    po::variables_map values;
    po::store(parsed, values);
    if (values.contains("help")) {
      std::cout << fmt::format("{}\n\nUsage: maxton {} {} [options]\n\n", summary_, name_,
                               operand_name)
                << options_;
      return false;
    }
    po::notify(values);
    operands = po::collect_unrecognized(parsed.options, po::include_positional);
  } catch (const po::unknown_option& unknown) {
    std::vector<std::string> known;
    for (const auto& option : options_.options()) known.push_back("--" + option->long_name());
    const std::string word = unknown.get_option_name();
    const std::string name = word.substr(0, word.find('='));
    throw error(fmt::format("unknown option '{}'; {}", name,
                            io::suggest(name, {known.begin(), known.end()})));
  } catch (const po::error& problem) {
    throw error(fmt::format("{}; {}", problem.what(), see_help));
  }
  if (operands.size() > 1) {
    throw error(fmt::format("unexpected argument '{}'; {}", operands[1], see_help));
  }
  if (!operands.empty()) operand = operands.front();
  if (operand.empty() && !operand_name.starts_with('[')) {
    throw error(fmt::format("{} is missing; {}", operand_name, see_help));
  }
  return true;
}

io::InputError CommandLine::error(std::string_view problem) const {
  return io::InputError(fmt::format("maxton {}: {}", name_, problem));
}

}  // namespace maxton::app
