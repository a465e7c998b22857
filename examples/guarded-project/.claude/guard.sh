# Meant to keep the agent from publishing. It has a common mistake: only exit code 2 blocks a call.
if grep -q 'npm publish'; then
  echo 'Releases are made by CI.' >&2
  exit 1
fi
