version: "2"
linters:
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
issues:
  max-same-issues: 0
