- id: babelci
  name: babelci check
  description: Refuse a commit that loses or weakens what the handoff holds. Needs babelci on PATH.
  entry: babelci check --base HEAD
  language: system
  files: ^\.babel/
  pass_filenames: false
