name: ontolens
description: Lint clinical ontologies and parsing rules, and show which records a pull request changes
branding: { icon: eye, color: green }

inputs:
  paths:
    description: The projects, folders or files to check, one to a line
    default: .
  deny-warnings:
    description: Fail on warnings too
    default: "true"
  baseline:
    description: A file of known problems, from `ontolens check --update-baseline`
  base:
    description: The revision to compare with. Empty for no diff
    default: ${{ github.event.pull_request.base.sha && 'HEAD^1' || '' }}
  project:
    description: The project to compare, if the repository has several
    default: .
  corpus:
    description: Records to parse under both versions. Their text is never printed
  fail-on:
    description: Fail if a record has a finding or a value that is `lost`, `gained` or `changed`; separated by commas
  binary:
    description: An ontolens that is already installed. By default, the release of this action's version is downloaded
  token:
    description: A token that may write to pull requests, to post the diff as a comment as well

outputs:
  report:
    description: The path of the diff, in Markdown
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
    - id: run
      shell: bash
      # Inputs go through the environment, so that none is read as shell.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_DENY_WARNINGS: ${{ inputs.deny-warnings }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_CORPUS: ${{ inputs.corpus }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BINARY: ${{ inputs.binary }}
        GH_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.html_url }}
      run: bash "$GITHUB_ACTION_PATH/integrations/action.sh"
