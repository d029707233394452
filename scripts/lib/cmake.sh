# shellcheck shell=bash disable=SC2154  # shares its variables with common.sh and packages.sh
# Configures and builds, silently if there is nothing to do.

# As many as there are cores, with 2 GiB of memory for each.
job_count() {
  local cores bytes container_bytes jobs
  cores=$(env -u OMP_NUM_THREADS nproc)
  bytes=$(($(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo) * 1024))
  container_bytes=$(grep -sx '[0-9]*' /sys/fs/cgroup/memory.max || echo "$bytes")
  jobs=$(((container_bytes < bytes ? container_bytes : bytes) >> 31))
  echo "${MAXTON_JOBS:-$((jobs < 1 ? 1 : jobs < cores ? jobs : cores))}"
}

# The CMake setting for the generation of the first card here. Fails if there is no card.
local_gpu_generation() {
  local capability
  capability=$(nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader 2>/dev/null) &&
    echo "-DCMAKE_CUDA_ARCHITECTURES=${capability/./}"
}

one_gpu_generation() { local_gpu_generation || echo -DCMAKE_CUDA_ARCHITECTURES=90; }

# configure [SETTING]... leaves the folder's other settings as they are.
configure() {
  local settings=("$@") cuda=${MAXTON_CUDA:-ON}
  local identity="$root $toolchain ${CXX:-} $CUDACXX $cuda"
  if [[ ! -f $build_dir/build.ninja ]] || ! stamp_is "$build_dir/.toolchain" "$identity"; then
    settings+=(--fresh -G Ninja "-DMAXTON_CUDA=$cuda")
  elif (($# == 0)) || stamp_is "$build_dir/.settings" "$*"; then
    return
  fi
  rm -f "$build_dir/.toolchain"
  cmake -S "$root" -B "$build_dir" --log-level=NOTICE "${settings[@]}" | sed '/^-- /d'
  echo "$identity" >"$build_dir/.toolchain"
  echo "$*" >"$build_dir/.settings"
}

configure_and_build() {
  configure "${@:2}"
  cmake --build "$build_dir" --target "$1" --parallel "$(job_count)" |
    sed -u -e '/^ninja: no work to do/d' -e '/Re-checking globbed directories/d'
}

# build TARGET [SETTING]...
build() { locked "$build_dir" configure_and_build "$@"; }
