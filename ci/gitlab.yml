# Include this from .gitlab-ci.yml. It plans a child pipeline, whose jobs extend ci/gitlab-jobs.yml.
plan:
  image: rust:1-bookworm
  script: ci/plan gitlab >pipeline.yml
  artifacts:
    paths: [pipeline.yml]

packages:
  needs: [plan]
  trigger:
    strategy: depend
    include:
      - artifact: pipeline.yml
        job: plan

release:
  image: rust:1-bookworm
  needs: [packages]
  rules:
    - if: $CI_COMMIT_TAG
  script: ci/release
  artifacts:
    paths: [dist/release]
    expire_in: never
