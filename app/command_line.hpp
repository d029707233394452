#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/config/config.hpp"

namespace maxton::app {

namespace po = boost::program_options;

/// The words after a command's name. The command declares its options, and then parses them.
class CommandLine {
 public:
  CommandLine(std::string_view name, std::string_view summary, std::vector<std::string> words);

  po::options_description_easy_init add_options() { return options_.add_options(); }

  /// Stores the options' values, and the one other word that a command takes; `operand_name` is
  /// in brackets if that may be left out. Prints the help instead, and returns false, if asked to.
  [[nodiscard]] bool parse(std::string_view operand_name, std::string& operand);

  [[nodiscard]] io::InputError error(std::string_view problem) const;

 private:
  std::string name_;
  std::string summary_;
  std::vector<std::string> words_;
  po::options_description options_;
};

}  // namespace maxton::app
