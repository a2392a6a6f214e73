# shellcheck shell=bash

# Runs one of CUDA's own tools. A distribution may have them on the PATH, and not in CUDA's folder.
cuda() {
  PATH=$CGPU_CUDA/bin:$PATH "$@"
}
