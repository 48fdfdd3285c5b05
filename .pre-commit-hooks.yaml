- id: emphasize
  name: emphasize
  description: Add emphasis to slides, in place.
  entry: emphasize apply --in-place
  language: python
  require_serial: true
  files: &slides (?i)\.(md|markdown|mdx|qmd|rmd|pptx|odp)$

- id: emphasize-check
  name: emphasize --check
  description: Fail if emphasize would add anything.
  entry: emphasize apply --check
  language: python
  require_serial: true
  files: *slides

- id: emphasize-audit
  name: emphasize audit
  description: Fail on slides with too much emphasis, or with a style unlike the rest.
  entry: emphasize audit
  language: python
  require_serial: true
  files: *slides
