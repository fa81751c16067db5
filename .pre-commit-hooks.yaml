- id: babelci
  name: babelci check
  description: Refuse a commit that loses or weakens what the handoff holds. Needs babelci on PATH.
  entry: babelci check --base HEAD --if-staged
  language: system
  always_run: true
  pass_filenames: false
