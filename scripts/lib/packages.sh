# shellcheck shell=bash disable=SC2034,SC2154  # shares its variables with common.sh and the scripts
# Installs what is missing, from Debian or from conda-forge.

# Debian's own g++ is older than Maxton needs, but it is the one that nvcc works with.
debian_build=(
  g++ ninja-build libboost-program-options-dev libeigen3-dev libfmt-dev libhdf5-openmpi-dev
  libhwy-dev libopenmpi-dev libtomlplusplus-dev libvtk9-dev libyaml-cpp-dev
)
debian_test=(
  "${debian_build[@]}" libgmock-dev libgtest-dev python3-h5py python3-matplotlib python3-numpy
  python3-pytest python3-vtk9
)

# One environment for building and testing: adding to it later could change what was linked.
conda_packages=(
  'gcc>=16' 'gxx>=16' 'cmake>=4.4' ninja libboost-devel eigen fmt yaml-cpp 'hdf5=*=mpi_openmpi*'
  libhwy openmpi tomlplusplus vtk gmock gtest h5py matplotlib-base numpy pytest
)
conda_dir=$user_dir/conda
# nvcc brings an older GCC, so it has an environment of its own. Conda takes the newest that the
# machine's driver can run.
cuda_packages=(cuda-nvcc cuda-cudart-static 'cuda-version>=12.6,<14')
cuda_dir=$user_dir/cuda

has_recent_tools() {
  local compiler cmake
  compiler=$("${CXX:-c++}" -dumpversion 2>/dev/null) && ((${compiler%%.*} >= 16)) &&
    cmake=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }') &&
    printf '4.4\n%s\n' "$cmake" | sort --check=quiet --version-sort
}

# Debian 12 and Ubuntu 24.04 are the first with all that is needed. The C library's version also
# dates the systems that derive from them.
debian_is_recent() {
  local version
  version=$(dpkg-query --show --showformat='${Version}\n' libc6 2>/dev/null) &&
    dpkg --compare-versions "${version%%$'\n'*}" ge 2.36
}

missing_from_debian() {
  local installed package
  installed=$(dpkg-query --show --showformat=' ${Package}=${db:Status-Status}')
  for package in "$@"; do
    [[ $installed == *" $package=installed"* ]] || echo "$package"
  done
}

# Asks for a password only of those who may use sudo, since clusters report other attempts.
can_be_root() {
  ((EUID == 0)) || sudo -n true 2>/dev/null ||
    { [[ -t 0 && " $(id -nG) " == *" sudo "* ]] && sudo -v; }
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 "$@" </dev/null
}

apt_install() {
  say "Installing from Debian's packages: $*"
  # One stale third-party source must not stop the install, which reports what it cannot get.
  apt_get update || true
  apt_get install --yes --no-install-recommends --no-remove "$@"
}

install_from_debian() {
  local missing
  mapfile -t missing < <(missing_from_debian "$@")
  ((${#missing[@]} == 0)) || locked "$user_dir" apt_install "${missing[@]}"
}

# The tests start a Slurm of their own, so the services that come with the packages are turned off.
# Those that the machine had before are left alone.
install_slurm() {
  local services service
  mapfile -t services < <(missing_from_debian slurmd slurmctld munge)
  install_from_debian iproute2 munge slurm-client slurmctld slurmd
  for service in "${services[@]}"; do
    as_root service "$service" stop >&2
    as_root update-rc.d "$service" disable
  done
}

# create_conda_environment FOLDER PACKAGE...
create_conda_environment() {
  stamp_is "$1/.packages" "${*:2}" && return
  local managers
  # The variables find those that a shell knows only as functions.
  mapfile -t managers < <(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}")
  ((${#managers[@]} > 0)) || die "Maxton needs packages that are not installed. Either put micromamba,
mamba or conda on PATH (no root needed), or use root or sudo on Debian 12, Ubuntu 24.04 or later,
with GCC 16 and CMake 4.4 on PATH. docs/install.md also shows how to use a cluster's own modules."
  say "Installing from conda-forge into $1 (a few GB)."
  rm -rf "$1"
  "${managers[0]}" create --yes --quiet --prefix "$1" --override-channels \
    --channel conda-forge "${@:2}" </dev/null
  echo "${*:2}" >"$1/.packages"
}

use_conda() {
  locked "$user_dir" create_conda_environment "$conda_dir" "${conda_packages[@]}"
  if [[ ${MAXTON_CUDA:-} != OFF ]]; then
    locked "$user_dir" create_conda_environment "$cuda_dir" "${cuda_packages[@]}"
  fi
  # Activating the environments would also impose conda's own optimisation flags.
  export PATH=$conda_dir/bin:$PATH CMAKE_PREFIX_PATH=$conda_dir
  export CC=$conda_dir/bin/gcc CXX=$conda_dir/bin/g++ CUDACXX=$cuda_dir/bin/nvcc
  CUDAHOSTCXX=$cuda_dir/bin/$(uname -m)-conda-linux-gnu-g++
  export CUDAHOSTCXX
  python=$conda_dir/bin/python
  toolchain="${conda_packages[*]} ${cuda_packages[*]}"
}

use_debian() {
  install_from_debian "$@"
  CUDACXX=${CUDACXX:-$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin type -P nvcc || true)}
  # Otherwise CMake asks the h5pcc wrapper, which fails in a folder whose path holds a space.
  HDF5_ROOT=/usr/lib/$(/usr/bin/g++ -print-multiarch)/hdf5/openmpi
  export CUDACXX HDF5_ROOT
  python=/usr/bin/python3
  toolchain="debian $("${CXX:-c++}" -dumpversion)"
}

debian_will_do() {
  [[ ! -f $conda_dir/.packages ]] && debian_is_recent && has_recent_tools &&
    { [[ -z $(missing_from_debian "$@") ]] || can_be_root; }
}

# provide_packages DEBIAN_PACKAGE... provides these, or the conda environment in their place. It
# sets `python`, and `toolchain`, which changes when a build has to start afresh.
provide_packages() {
  case ${MAXTON_PACKAGES:-} in
    debian) use_debian "$@" ;;
    conda) use_conda ;;
    '') if debian_will_do "$@"; then use_debian "$@"; else use_conda; fi ;;
    *) die "MAXTON_PACKAGES is '$MAXTON_PACKAGES', but must be debian or conda." ;;
  esac
}
