#include "io/config/table_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

bool applies(const Key& key, const Node& table) {
  const auto& [selector, values] = key.only_if;
  if (selector.empty()) return true;
  const Node* chosen = table.find(selector);
  if (chosen == nullptr) return false;
  return values.empty() ||
         (chosen->is<std::string>() && std::ranges::count(values, chosen->text()) > 0);
}

const Key* find_key(const Key& rules, std::string_view name) {
  const auto found = std::ranges::find(rules.keys, name, &Key::name);
  return found == rules.keys.end() ? nullptr : &*found;
}

void bind_children(Node& table, const Key& rules) {
  for (Node& child : table.children) {
    const auto key = std::ranges::find_if(rules.keys, [&](const Key& candidate) {
      return candidate.name == child.name && applies(candidate, table);
    });
    attach(child, table, child.name, key == rules.keys.end() ? nullptr : &*key);
  }
}

/// Of two keys that exclude each other, one that was set later replaces the other.
void settle_conflicts(Node& table) {
  const auto conflict = [](const Node& a, const Node& b) {
    return a.key != nullptr && b.key != nullptr && a.key->conflicts_with(*b.key);
  };
  std::vector<std::string> replaced;
  for (const Node& child : table.children) {
    for (const Node& other : table.children) {
      if (conflict(child, other) && other.layer > child.layer) replaced.push_back(child.name);
    }
  }
  std::erase_if(table.children,
                [&](const Node& child) { return std::ranges::count(replaced, child.name) > 0; });
  for (const Node& child : table.children) {
    for (const Node& other : table.children) {
      if (!conflict(child, other)) continue;
      child.fail(fmt::format("cannot be given with {} ({}); remove one of them", other.name,
                             other.origin));
    }
  }
}

[[noreturn]] void reject_unknown(const Node& child, const Node& table, const Key& rules) {
  Words valid;
  for (const Key& key : rules.keys) {
    const bool undecided = table.find(key.only_if.key) == nullptr;
    if ((undecided || applies(key, table)) && std::ranges::count(valid, key.name) == 0) {
      valid.push_back(key.name);
    }
  }
  // In TOML a key belongs to the last header above it, which is easy to forget.
  const Key* top = table.path.empty() ? nullptr : find_key(schema(), child.name);
  if (top != nullptr && !top->holds_tables()) {
    child.fail("unknown key here; move it to the top of the file, above the first [table]");
  }
  child.fail("unknown key; " + suggest(child.name, valid));
}

[[noreturn]] void reject_misplaced(const Node& child, const Node& table, const Key& rules) {
  Condition any_use = find_key(rules, child.name)->only_if;
  any_use.values.clear();
  for (const Key& key : rules.keys) {
    if (key.name != child.name || key.only_if.key != any_use.key) continue;
    std::ranges::copy(key.only_if.values, std::back_inserter(any_use.values));
  }
  const Node* chosen = table.find(any_use.key);
  child.fail(fmt::format("applies only with {}{}; remove it", describe(any_use),
                         chosen != nullptr ? ", not " + to_toml(*chosen) : ""));
}

bool is_wanted(const Key& key, const Node& table, const Key& rules) {
  const auto given_instead = [&](const Key& other) {
    return key.conflicts_with(other) && table.find(other.name) != nullptr;
  };
  return applies(key, table) && table.find(key.name) == nullptr &&
         std::ranges::none_of(rules.keys, given_instead);
}

void require(const Key& key, const Node& table, const Key& rules) {
  if (!key.required || !is_wanted(key, table, rules)) return;
  Node absent{.origin = table.origin};
  attach(absent, table, key.name, &key);
  std::string fix = fmt::format("{} {}", key.holds_tables() ? "add" : "give", describe(key));
  for (const Key& other : rules.keys) {
    if (key.conflicts_with(other)) fix += fmt::format(", or set {} instead", other.name);
  }
  absent.fail("is missing; " + fix);
}

void add_default(const Key& key, Node& table) {
  if (!key.holds_tables() && key.fallback.empty()) return;
  if (key.kind == Kind::table && std::ranges::any_of(key.keys, &Key::required)) return;
  Node child = parse_value(key.fallback).value_or(Node{});
  if (key.kind == Kind::table_list) child.value = Node::List{};
  child.name = key.name;
  child.origin = table.origin;
  attach(child, table, key.name, &key);
  table.children.push_back(std::move(child));
}

bool is_selector(const Key& key, const Key& rules) {
  return key.kind == Kind::choice && std::ranges::any_of(rules.keys, [&](const Key& other) {
           return other.only_if.key == key.name;
         });
}

}  // namespace

void settle_keys(Node& table, const Key& rules) {
  bind_children(table, rules);
  settle_conflicts(table);
  for (const Key& key : rules.keys) {
    if (is_selector(key, rules) && is_wanted(key, table, rules)) add_default(key, table);
  }
  // Again, since a replaced key takes its dependants' meaning with it, and a default gives one.
  bind_children(table, rules);

  // Causes come before effects: a wrong type makes good keys look unknown, a misspelt key makes one
  // look missing, and a missing type makes keys look misplaced.
  for (const Node& child : table.children) {
    if (child.key != nullptr && is_selector(*child.key, rules)) check_choice(child);
  }
  for (const Node& child : table.children) {
    if (find_key(rules, child.name) == nullptr) reject_unknown(child, table, rules);
  }
  for (const Key& key : rules.keys) {
    if (is_selector(key, rules)) require(key, table, rules);
  }
  for (const Node& child : table.children) {
    if (child.key == nullptr) reject_misplaced(child, table, rules);
  }
  for (const Key& key : rules.keys) {
    require(key, table, rules);
    if (is_wanted(key, table, rules)) add_default(key, table);
  }
  std::ranges::sort(table.children, {}, &Node::key);
}

void attach(Node& child, const Node& parent, std::string_view label, const Key* key) {
  child.path = fmt::format("{}{}{}", parent.path, parent.path.empty() ? "" : ".", label);
  child.key = key;
}

void reject_value(const Node& node) {
  const bool in_list = node.name.empty();
  constexpr std::size_t kLongestQuote = 200;
  const std::string given = to_toml(node);
  const bool quotable = node.children.empty() || given.size() <= kLongestQuote;
  node.fail(fmt::format("is {}, but must be {}{}{}",
                        quotable ? given : fmt::format("{} entries", node.children.size()),
                        in_list ? describe_one_value(*node.key) : describe(*node.key),
                        node.key->advice.empty() ? "" : "; ", node.key->advice));
}

void check_choice(const Node& node) {
  if (!node.is<std::string>()) reject_value(node);
  if (std::ranges::count(node.key->choices, node.text()) > 0) return;
  node.fail(fmt::format("unknown value {}; {}", to_toml(node),
                        suggest(node.text(), node.key->choices, "\"")));
}

}  // namespace maxton::io
