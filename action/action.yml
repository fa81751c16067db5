name: babelci
description: Check that an AI agent's handoff kept its constraints, decisions and facts.
branding:
  icon: check-square
  color: blue

inputs:
  handoff:
    description: A handoff file to verify. Leave it out to run `babelci check` on .babel/.
    default: ""
  expect:
    description: The expectation for `handoff`.
    default: ""
  against:
    description: An earlier handoff to diff `handoff` against. A missing or empty file means a first handoff.
    default: ""
  base:
    description: What `babelci check` compares with. By default the base of the pull request or the merge queue, or the commit before a push.
    default: ""
  strict:
    description: Fail the step on REVIEW too.
    default: "false"
  attest:
    description: Also compare the handoff with the files, and run the base's probes.
    default: "false"
  require:
    description: Layers that must be established, separated by commas or line breaks.
    default: ""
  receipt:
    description: A receipt for `handoff`.
    default: ""
  json-report:
    description: Write the JSON result to this file.
    default: ""
  sarif:
    description: Write a SARIF 2.1.0 report to this file.
    default: ""
  binary:
    description: A babelci to use. By default the action builds its own and caches it.
    default: ""
  version:
    description: The oldest babelci that will do. The action's own ref chooses the one that runs.
    default: ""

outputs:
  verdict:
    description: PASS, REVIEW, FAIL, or ERROR when it could not check.
    value: ${{ steps.check.outputs.verdict }}
  diff-verdict:
    description: SAFE, REVIEW or REFUSE, or empty when nothing was compared.
    value: ${{ steps.check.outputs.diff-verdict }}

runs:
  using: composite
  steps:
    - id: source
      if: inputs.binary == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh" key'
    - if: inputs.binary == ''
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/babelci-bin
        key: ${{ steps.source.outputs.key }}
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh" into "$RUNNER_TEMP/babelci-bin"'
    # Saved before the check, so that a failing check does not cost the next run a build.
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/babelci-bin
        key: ${{ steps.source.outputs.key }}
    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/entrypoint.sh"'
      env:
        INPUT_HANDOFF: ${{ inputs.handoff }}
        INPUT_EXPECT: ${{ inputs.expect }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ATTEST: ${{ inputs.attest }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_RECEIPT: ${{ inputs.receipt }}
        INPUT_JSON_REPORT: ${{ inputs.json-report }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_BINARY: ${{ inputs.binary || format('{0}/babelci-bin/babelci', runner.temp) }}
        INPUT_VERSION: ${{ inputs.version }}
        PUSH_BEFORE: ${{ github.event_name == 'push' && github.event.before || '' }}
