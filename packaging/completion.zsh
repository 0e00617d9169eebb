#compdef peep
# Zsh completion for peep, which works out the candidates itself: see tools/commands/completion.h.

local -a before=("${(@Q)words[2,CURRENT-1]}") candidates
local answer wants_files result=1
compset -P 1 '--*=' && before+=("${IPREFIX%=}")
answer=$(${(Q)~words[1]} --complete "${before[@]}" "$PREFIX" 2>/dev/null) || wants_files=yes
candidates=(${${${(f)answer}%$'\t'}/$'\t'/:})
_describe peep candidates && result=0
[[ -n $wants_files ]] && _files && result=0
return result
