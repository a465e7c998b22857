export const FIRST_LINE = '# Rules for Copilot CLI, which takes none from a project except through a hook.';

/** Needs only bash 3.2. It prints nothing and exits with 0 for a call that no rule covers. */
export const RULES_SCRIPT = `${FIRST_LINE}
# Each line at the end is: deny|ask  run|read|write|mcp  'pattern'. A path starts at the repository's top.
# It reads only the text of a call, so it stops slips, and is no sandbox.
shopt -s extglob
IFS= read -rd '' call
top=$PWD nl=$'\\n' text='(([^"\\\\]|\\\\.)*)' commands=() reads=() writes=()

field() { # Sets value to the text under a key of the call.
  value=
  [[ $call =~ \\"$1\\":\\[?\\"$text\\" ]] && printf -v value %b "\${BASH_REMATCH[1]//\\\\\\"/\\"}"
}
place() { # Sets value to a path from the top, or else to an absolute one.
  value=\${1/#@(\\~|\\$HOME)\\//$HOME/}
  [[ $value == /* ]] || value=$PWD/$value
  while [[ $value =~ ^(.*)/(\\.?|[^/]+/\\.\\.)/(.*)$ ]]; do value=\${BASH_REMATCH[1]}/\${BASH_REMATCH[3]}; done
  value=\${value#"$top"/}
}
field cwd && cd "$value"
field toolName; tool=$value
case $tool in
bash)
  field command; line=$value
  # Quoted prose, such as a commit's message, names no command and no file.
  while [[ $line =~ ^([^\\"\\']*)(\\"[^\\"]*\\"|\\'[^\\']*\\')(.*)$ ]]; do
    word=\${BASH_REMATCH[2]//[\\"\\']}
    [[ $word == *\\ * ]] && word=text
    line=\${BASH_REMATCH[1]}$word\${BASH_REMATCH[3]}
  done
  line=\${line//>/ > }
  while read -r command; do
    commands+=("\${command##*([A-Za-z_]*([A-Za-z0-9_])=*([! ]) )?(/*([! ])/)}") last=
    for word in \${command//</ }; do
      place "$word"
      if [[ $last == '>' ]]; then writes+=("$value"); else reads+=("$value"); fi
      last=$word
    done
  done <<<"\${line//[;&|()\\\`]/$nl}" ;;
view | grep | rg)
  [[ $call =~ \\"paths?\\":(\\"$text\\"|\\[(\\"$text\\",?)*) ]] && line=\${BASH_REMATCH[1]} || line=
  while [[ $line =~ \\"$text\\"(.*) ]]; do
    line=\${BASH_REMATCH[3]}; place "\${BASH_REMATCH[1]}"; reads+=("$value")
  done ;;
create | edit | str_replace_editor) field path && place "$value" && writes+=("$value") ;;
apply_patch)
  while [[ $call =~ \\*\\*\\*\\ [A-Za-z]+\\ (File|to):\\ ([^\\\\\\"]+)(.*) ]]; do
    call=\${BASH_REMATCH[3]}; place "\${BASH_REMATCH[2]}"; writes+=("$value")
  done ;;
esac

covers() {
  local each glob=\${2/#\\~\\//$HOME/} any='?(*/)'
  glob=\${glob//\\*\\*\\//$any}
  case $1 in
  run) for each in "\${commands[@]}"; do [[ "$each " == $2\\ * || "$each " == \${2// \\*}\\ * ]] && return; done ;;
  read) for each in "\${reads[@]}"; do [[ $each == $glob || $each/ == $glob ]] && return; done ;;
  write) for each in "\${writes[@]}"; do [[ $each == $glob ]] && return; done ;;
  mcp) [[ $tool == \${2/\\//-} ]] && return ;;
  esac
  return 1
}
answer() { printf '{"permissionDecision":"%s","permissionDecisionReason":"A rule of the project says so."}' "$1"; }
deny() { covers "$@" && decision=deny; }
ask() { covers "$@" && decision=\${decision:-ask}; }
decision=
trap '[[ -z $decision ]] || answer $decision; exit 0' EXIT

`;
