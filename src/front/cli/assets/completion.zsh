#compdef babelci babel-verify
# Tab completion of babelci, for zsh.

# Offers the NAME:SUMMARY words, or goes on to the one that was already typed.
_babelci_offer() {
  local -a choices=("$@")
  if (( CURRENT == 2 )); then
    _describe -t commands command choices
    return
  fi
  shift words
  (( CURRENT-- ))
  _babelci_after "${place:+$place }$words[1]"
}

_babelci_after() {
  local place=$1
  case $place in
    # @commands@
    *) _files ;;
  esac
}

_babelci() {
  if [[ $service == babel-verify && $words[2] != verify ]]; then
    _babelci_after verify
  else
    _babelci_after ''
  fi
}

if [[ $funcstack[1] == _babelci ]]; then
  _babelci "$@"
else
  compdef _babelci babelci babel-verify
fi
