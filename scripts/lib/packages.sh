# shellcheck shell=bash disable=SC2034,SC2154  # shares its variables with common.sh and the scripts
# Installs what is missing, from Debian or from conda-forge.

debian_build=(
  g++ cmake ninja-build libboost-program-options-dev libeigen3-dev libfmt-dev libhdf5-openmpi-dev
  libhwy-dev libopenmpi-dev libtomlplusplus-dev libvtk9-dev libyaml-cpp-dev
)
debian_test=(
  "${debian_build[@]}" libgmock-dev libgtest-dev python3-h5py python3-matplotlib python3-numpy
  python3-pytest python3-vtk9
)

# One environment for building and testing: adding to it later could change what was linked.
conda_packages=(
  c-compiler cxx-compiler cmake ninja libboost-devel eigen fmt yaml-cpp 'hdf5=*=mpi_openmpi*' libhwy openmpi
  tomlplusplus vtk gmock gtest h5py matplotlib-base numpy pytest
)
if [[ ${MAXTON_CUDA:-} != OFF ]]; then
  # Conda takes the newest of these that the machine's driver can run.
  conda_packages+=(cuda-nvcc cuda-cudart-static 'cuda-version>=12.6,<13.1')
fi
conda_dir=$user_dir/conda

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

create_conda_environment() {
  stamp_is "$conda_dir/.packages" "${conda_packages[*]}" && return
  local managers
  # The variables find those that a shell knows only as functions.
  mapfile -t managers < <(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}")
  ((${#managers[@]} > 0)) || die "Maxton needs packages that are not installed. Either put micromamba,
mamba or conda on PATH (no root needed), or use root or sudo on Debian 12, Ubuntu 24.04 or later.
docs/install.md also shows how to build with a cluster's own modules."
  say "Installing from conda-forge into $conda_dir (about 6 GB)."
  rm -rf "$conda_dir"
  "${managers[0]}" create --yes --quiet --prefix "$conda_dir" --override-channels \
    --channel conda-forge "${conda_packages[@]}" </dev/null
  echo "${conda_packages[*]}" >"$conda_dir/.packages"
}

use_conda() {
  locked "$user_dir" create_conda_environment
  # Activating the environment would also impose conda's own optimisation flags.
  export PATH=$conda_dir/bin:$PATH CMAKE_PREFIX_PATH=$conda_dir
  export CC=$conda_dir/bin/cc CXX=$conda_dir/bin/c++ CUDACXX=$conda_dir/bin/nvcc
  python=$conda_dir/bin/python
  toolchain=${conda_packages[*]}
}

use_debian() {
  install_from_debian "$@"
  CUDACXX=${CUDACXX:-$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin type -P nvcc || true)}
  # Otherwise CMake asks the h5pcc wrapper, which fails in a folder whose path holds a space.
  HDF5_ROOT=/usr/lib/$(g++ -print-multiarch)/hdf5/openmpi
  export CUDACXX HDF5_ROOT
  python=/usr/bin/python3
  toolchain=debian
}

debian_will_do() {
  [[ ! -f $conda_dir/.packages ]] && debian_is_recent &&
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
