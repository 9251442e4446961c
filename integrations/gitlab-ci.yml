# A template to `include`. Set its variables in your own .gitlab-ci.yml.
variables:
  ONTOLENS_RELEASE: https://github.com/OWNER/ontolens/releases/download/v0.1.0
  ONTOLENS_PROJECT: .
  # Records to parse under both versions. Their text is never printed.
  ONTOLENS_CORPUS: ""
  # `lost`, `gained` or `changed`, separated by commas.
  ONTOLENS_FAIL_ON: ""
  ONTOLENS_BASELINE: ""

.ontolens:
  stage: test
  image: buildpack-deps:bookworm-scm
  before_script:
    - name=ontolens-$(uname -m)-unknown-linux-gnu
    - cd "$(mktemp -d)"
    - curl --fail --silent --show-error --location --retry 3 --remote-name-all "$ONTOLENS_RELEASE/$name.tar.gz" "$ONTOLENS_RELEASE/SHA256SUMS"
    - sha256sum --check --ignore-missing SHA256SUMS
    - tar -xzf "$name.tar.gz"
    - export PATH="$PWD/$name:$PATH"
    - cd "$CI_PROJECT_DIR"

ontolens-check:
  extends: .ontolens
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" || $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - set -- ${ONTOLENS_BASELINE:+"--baseline=$ONTOLENS_BASELINE"} -- "$ONTOLENS_PROJECT"
    - ontolens check --format gitlab "$@" > ontolens-quality.json || test $? = 1
    - ontolens check --deny warnings "$@"
  artifacts:
    when: always
    reports:
      codequality: ontolens-quality.json

ontolens-diff:
  extends: .ontolens
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    # Only a pipeline on the merged result has the first of the two.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - set -- "$base" "--project=$ONTOLENS_PROJECT" ${ONTOLENS_CORPUS:+"--corpus=$ONTOLENS_CORPUS"}
    - ontolens diff "$@" --format markdown > ontolens-diff.md
    - ontolens diff "$@" ${ONTOLENS_FAIL_ON:+"--fail-on=$ONTOLENS_FAIL_ON"}
  artifacts:
    when: always
    expose_as: ontolens diff
    paths: [ontolens-diff.md]
