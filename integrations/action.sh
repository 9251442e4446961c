#!/usr/bin/env bash
# The GitHub Action. Its inputs are described in action.yml.
set -euo pipefail
releases=${ONTOLENS_RELEASES:-https://github.com/OWNER/ontolens/releases/download}
work=$(mktemp -d "${RUNNER_TEMP:?}/ontolens.XXXXXX")

# Unpacks the release of this action's version, and sets `ontolens`.
download() {
    local version name archive sum
    version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml")
    case "$RUNNER_OS-$RUNNER_ARCH" in
        Linux-X64) archive="ontolens-x86_64-unknown-linux-gnu.tar.gz" ;;
        Linux-ARM64) archive="ontolens-aarch64-unknown-linux-gnu.tar.gz" ;;
        macOS-X64) archive="ontolens-x86_64-apple-darwin.tar.gz" ;;
        macOS-ARM64) archive="ontolens-aarch64-apple-darwin.tar.gz" ;;
        Windows-X64) archive="ontolens-x86_64-pc-windows-msvc.zip" ;;
        *) echo "::error::There is no release for $RUNNER_OS on $RUNNER_ARCH; build ontolens, and set 'binary'." && exit 2 ;;
    esac
    name=${archive%%.*}
    sum=(sha256sum)
    command -v sha256sum > /dev/null || sum=(shasum --algorithm 256)
    (
        cd "$work"
        curl --fail --silent --show-error --location --retry 3 --remote-name-all \
            "$releases/v$version/$archive" "$releases/v$version/SHA256SUMS"
        grep --fixed-strings " $archive" SHA256SUMS | "${sum[@]}" -c -
        if [[ $archive == *.zip ]]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
    )
    ontolens=$work/$name/ontolens
}

check() {
    local flags=(--format github) paths=() path
    [[ $INPUT_DENY_WARNINGS != true ]] || flags+=(--deny warnings)
    [[ -z $INPUT_BASELINE ]] || flags+=("--baseline=$INPUT_BASELINE")
    while IFS= read -r path; do [[ -z $path ]] || paths+=("$path"); done <<< "${INPUT_PATHS:-.}"
    "$ontolens" check "${flags[@]}" -- "${paths[@]}"
}

compare() {
    local flags=(--format markdown "--project=$INPUT_PROJECT") report=$work/diff.md code=0
    [[ -z $INPUT_CORPUS ]] || flags+=("--corpus=$INPUT_CORPUS")
    [[ -z $INPUT_FAIL_ON ]] || flags+=("--fail-on=$INPUT_FAIL_ON")
    "$ontolens" diff "${flags[@]}" -- "$INPUT_BASE" > "$report" || code=$?
    ((code < 2)) || return "$code"
    cat "$report" >> "$GITHUB_STEP_SUMMARY"
    echo "report=$report" >> "$GITHUB_OUTPUT"
    ((code == 0)) || echo "::error::Records parse differently; the job's summary lists them."
    if [[ -n $GH_TOKEN && -n $PULL_REQUEST ]]; then
        # The token of a pull request from a fork can't write.
        gh pr comment "$PULL_REQUEST" --body-file "$report" --edit-last --create-if-none ||
            echo "::warning::The diff could not be posted as a comment; it is in the job's summary."
    fi
    return "$code"
}

ontolens=$INPUT_BINARY
[[ -n $ontolens ]] || download
# The diff runs even if the check fails, since a reviewer wants both.
status=0
check || status=$?
[[ -z $INPUT_BASE ]] || compare || status=$?
exit "$status"
