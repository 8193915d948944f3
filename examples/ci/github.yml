# Validates the kernels of your repository on PoCL, and publishes the results as a check.
#
# Copy this file to .github/workflows/, validate.sh to ci/, and the archive that `make bundle` writes
# to ci/ too. kernels/ holds your .cl files, each with its dataset.
name: kernels
on: [push, pull_request]

permissions:
  contents: read
  checks: write

jobs:
  validate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - name: Install an OpenCL driver
        run: sudo apt-get update && sudo apt-get install -y pocl-opencl-icd

      - name: Unpack twinop
        run: |
          tar -xzf ci/twinop-*.tar.gz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP"/twinop-*/bin >>"$GITHUB_PATH"

      - name: Validate
        run: sh ci/validate.sh reports kernels

      - name: Publish JUnit
        if: ${{ !cancelled() }}
        uses: mikepenz/action-junit-report@v5
        with:
          report_paths: reports/junit.xml

      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: twinop-reports
          path: reports
