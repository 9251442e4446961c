# An edit to one file can break a sample in another, so `check` always runs on the whole repository.
- &check
  id: ontolens-check
  name: ontolens check
  description: Lint ontologies and rules, and test their samples. It builds ontolens the first time.
  entry: ontolens check
  language: rust
  files: (^|/)ontolens\.toml$|\.(onto|rules|samples|obo|model)$
  pass_filenames: false

- <<: *check
  id: ontolens-check-system
  description: The same, with the ontolens that is installed.
  language: system

- &fmt
  id: ontolens-fmt
  name: ontolens fmt
  description: Format ontologies, rules and samples. It builds ontolens the first time.
  entry: ontolens fmt
  language: rust
  files: \.(onto|rules|samples)$
  require_serial: true

- <<: *fmt
  id: ontolens-fmt-system
  description: The same, with the ontolens that is installed.
  language: system
