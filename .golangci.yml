version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, unconvert, unparam, nilerr, copyloopvar, intrange, wastedassign]
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      # Matrices and knobs keep the textbook's capitals, in names and at the start of messages.
      checks: [all, -ST1003, -ST1005]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
