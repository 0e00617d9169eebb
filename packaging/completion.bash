# shellcheck shell=bash
# Bash completion for peep, which works out the candidates itself: see tools/commands/completion.h.

_peep() {
  local word words=() candidates
  # Bash splits --view=bytes into three words.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  candidates=$("${1/#\~\//$HOME/}" --complete "${words[@]}" "${2#=}" 2>/dev/null) || compopt -o default
  mapfile -t COMPREPLY < <(printf %s "$candidates" | cut -f1)
}

complete -F _peep peep
