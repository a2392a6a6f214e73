# What the jobs of `matrix --format gitlab` extend. They only call the scripts beside this file.
workflow:
  rules:
    - when: always

default:
  image: rust:1-bookworm

# `matrix` has printed this name, and SHARE_ARCH, since the first release.
.share:
  script: ci/shard
  artifacts:
    paths: [dist/shards]

.merge:
  script: ci/merge
  artifacts:
    paths: [dist/packages/*.tar.gz]

.test:
  script: ci/test
  artifacts:
    paths: [dist/gpu/*.tar]

.gpu:
  script: ci/gpu
  tags: [$GPU_RUNNER]
  rules:
    - if: $GPU_RUNNER

.publish:
  script: ci/publish
  artifacts:
    paths: [dist/release]
    expire_in: never
