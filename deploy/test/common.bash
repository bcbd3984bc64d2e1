# What the checks in this folder share. Each tests the unpacked archive, so run `mvn -DskipTests package` first.
# shellcheck shell=bash
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
checkout=${here%/deploy/test}
python=${SAMOVAR_PYTHON:-python3}

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

passed() {
    echo "ok ($SECONDS s): $1"
}

# Prints the class path of a profile in this folder's pom.xml. The first call needs the network.
jars_of() {
    local file
    file=$checkout/target/deploy-test/$1-$(cksum <"$here/pom.xml" | cut -d ' ' -f 1)
    [[ -s $file ]] || mvn -B -q -f "$here/pom.xml" "-P$1" \
        org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath "-Dmdep.outputFile=$file" >&2
    cat "$file"
}

# Starts the check again in a network of its own, with only 127.0.0.1: its servers' ports are free, no one can reach
# them, and nothing can leave. No process outlives it.
isolate() {
    if [[ -z ${ISOLATED:-} ]]; then
        ISOLATED=yes exec unshare --map-root-user --net --uts --pid --mount-proc --kill-child \
            bash -c 'ip link set lo up && hostname localhost && exec "$@"' bash "$0" "$@"
    fi
    export SPARK_LOCAL_IP=127.0.0.1
    begin
}

# Enters $work, which is removed if the check passes.
begin() {
    servers=() overrides=()
    work=$(mktemp -d)
    trap clean_up EXIT
    trap 'exit 1' INT TERM
    cd "$work"
    mkdir cases
    cp "$here/sample.conf" "$checkout/conf/porous-sample.npy" cases
}

clean_up() {
    local status=$? server
    for server in "${servers[@]}"; do
        kill -KILL -- "-$server" 2>/dev/null || true
    done
    if ((status)); then
        echo "The logs are in $work." >&2
    else
        rm -rf "$work"
    fi
}

# serve NAME COMMAND...: starts a process group in the background, with its output in NAME.log.
serve() {
    setsid "${@:2}" >"$work/$1.log" 2>&1 </dev/null &
    servers+=($!)
    disown
}

# Repeats a command until it succeeds, for at most three minutes.
await() {
    local deadline=$((SECONDS + 180))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 1
    done
}

# expect STATUS COMMAND...: runs it, with its output in $work/last.log.
expect() {
    local status=0
    "${@:2}" >"$work/last.log" 2>&1 || status=$?
    if ((status != $1)); then
        tail -n 40 "$work/last.log" >&2
        fail "status $status, not $1, from: ${*:2}"
    fi
}

# said PATTERN: the last command's output must hold it.
said() {
    grep -qE -- "$1" "$work/last.log" || fail "$work/last.log lacks '$1'"
}

# Unpacks the archive of the build folder SAMOVAR_BUILD into a folder with a space in its name, as $installed.
unpack() {
    local archives=("$checkout/spark-job/${SAMOVAR_BUILD:-target}"/samovar-*.tar.gz)
    [[ -f ${archives[-1]} ]] || fail "found no ${archives[-1]}; build it first"
    installed="$work/my tools/samovar"
    mkdir -p "$installed"
    tar -xzf "${archives[-1]}" -C "$installed" --strip-components=1
}

# Sets SPARK_HOME, if need be, to the distribution inside Python's pyspark.
use_spark() {
    SPARK_HOME=${SPARK_HOME:-$("$python" -c 'import importlib.util as u; print(u.find_spec("pyspark").origin)' | xargs -d '\n' dirname)}
    export SPARK_HOME
}

# Solves the sample in one chunk, into $work/local. There is no cache, as for a user with no home.
solve_locally() {
    expect 0 env XDG_CACHE_HOME=/dev/null "$installed/bin/samovar" run cases/sample.conf --out "$work/local" "${overrides[@]}"
}

# Makes the sample long enough to be killed half-way, with a snapshot after each step.
prolong() {
    overrides=(time.end=8 run.snapshot-steps=1)
    rm -rf "$work/local"
    solve_locally
}

# Whether a driver's log, in this file or folder, has come to the third step or a later one, and so past a snapshot.
has_stepped() {
    grep -rqE --include='*.log' --include=stderr '^step [3-8]' "$1"
}

# Whether a result folder has the answers and the field of $work/local, bit for bit.
same_bits() {
    [[ $(answers "$1") == "$(answers "$work/local")" ]] || fail "the answers in $1 differ from those in $work/local"
    diff -r {"$1","$work/local"}/fields.zarr/temperature || fail "the field in $1 differs from that in $work/local"
}

answers() {
    field "$1" '[result[key] for key in "status steps iterations max min mean heat-flow".split()]'
}

# field FOLDER EXPRESSION: evaluates Python on the folder's `result`.
field() {
    "$python" -c "import json, sys; result = json.load(open(sys.argv[1])); print($2)" "$1/result.json"
}

# holds FOLDER CONDITION
holds() {
    [[ $(field "$1" "$2") == True ]] || fail "in $1/result.json it is not so that $2"
}
