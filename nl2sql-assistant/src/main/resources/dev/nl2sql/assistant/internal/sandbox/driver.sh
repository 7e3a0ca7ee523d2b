# Runs inside the sandbox: driver.sh MEMORY_IN_KIB PROCESSES
# The command's output goes to standard error. Standard output takes the workspace's files back,
# in fields that end with NUL.
set -e
export PATH=/usr/local/bin:/usr/bin:/bin LANG=C.UTF-8 HOME=/workspace/.tmp TMPDIR=/workspace/.tmp
export PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

# Should the host run short of memory, the script goes before the application.
echo 1000 >/proc/self/oom_score_adj
ulimit -c 0 -n 256 -v "$1" -u "$2"
mkdir .tmp
number=0
while IFS= read -r -d '' name; do
  install -D -m 644 "/input/$((number++))" "./$name"
done </input/names
printf 'started\0'

set +e
nice bash --norc /input/command >&2
status=$?

# What was left running must not change files while they are sent, nor hold the last free process.
exec 2>/dev/null
kill -KILL -1
while kill -0 -1; do :; done
chmod -R u+rwX /workspace
rm -rf .tmp
find . -type f -printf '%s\0%P\0' -exec cat {} \; || exit
[[ -z $(find . ! -type f ! -type d -print -quit) ]] || printf 'dropped\0'
printf 'end\0'
exit "$status"
