# Tab completion of babelci, for bash.

# Sets `offer` to the words that fit a place: 'COMMAND ' for what follows a command, 'COMMAND -'
# for its options, 'COMMAND --OPTION' for a value. Fails when there is no such place.
_babelci_offer() {
  case $1 in
    # @commands@
    *) return 1 ;;
  esac
}

_babelci() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command='' offer='' word
  COMPREPLY=()
  # bash splits --option=value into three words.
  [[ $current == = ]] && current=''
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -- ]] && return
    _babelci_offer "$command$word " && command+="$word "
  done
  [[ -z $command && ${COMP_WORDS[0]} == *babel-verify ]] && command='verify '

  if [[ $previous == -?* ]] && _babelci_offer "$command$previous"; then
    :
  elif [[ $current == -* ]]; then
    _babelci_offer "$command-" || offer=--help
  else
    _babelci_offer "$command"
  fi
  for word in $offer; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _babelci babelci babel-verify
