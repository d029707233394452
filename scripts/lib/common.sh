# shellcheck shell=bash
# What every script starts with. Only a script's own product goes to standard output.

set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$(realpath -m "${MAXTON_BUILD_DIR:-$root/build}")
user_dir=${XDG_DATA_HOME:-${HOME:-}/.local/share}/maxton

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$@"
  exit 1
}

# Prints the comment at the top of the running script, and exits with the given status.
usage() {
  sed -n '2,/^$/s/^# \?//p' "$0" >&$(($1 == 0 ? 1 : 2))
  exit "$1"
}

# locked FOLDER COMMAND... waits until no other script is at work on the folder.
locked() (
  mkdir -p "$1"
  exec 9>"$1/.lock"
  flock 9
  "${@:2}" >&2
)

# stamp_is FILE TEXT says whether a finished step left this text in its stamp file.
stamp_is() { [[ -f $1 && $(<"$1") == "$2" ]]; }

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/cmake.sh
source "$root/scripts/lib/cmake.sh"
