# The launcher's part in a checkout: builds Samovar if the sources have changed, and sets `cache` and `classpath`.
# shellcheck shell=bash disable=SC2154  # The launcher sets `root` and `java`.

# The launcher has a build of its own, so that it never disturbs a developer's, nor theirs a running job.
cache=$root/target/launcher

# Changes whenever a build would: with the sources, the JDK or the checkout's place.
fingerprint() {
    cd "$root" || return
    {
        echo "$root"
        ls -l "$java"
        find samovar pom.xml conf/*.options {kernels,spark-job}/{pom.xml,src/main} -type f -exec cksum {} +
    } | LC_ALL=C sort | cksum
}

read_classpath() {
    classpath=$cache/samovar.jar:$(<"$cache/spark.classpath")
}

is_current() {
    [[ -f $cache/fingerprint && $(<"$cache/fingerprint") == "$wanted" ]] || return 1
    read_classpath
    local entries entry
    IFS=: read -ra entries <<<"$classpath"
    for entry in "${entries[@]}"; do
        [[ -f $entry ]] || return 1
    done
}

build() {
    if is_current; then return; fi
    command -v mvn >/dev/null || fail "found no mvn to build with; install Apache Maven"
    echo "Building Samovar; later runs start at once." >&2
    rm -f "$cache/fingerprint"
    if ! (cd "$root" && mvn -B -q -Dsamovar.build=target/launcher-build -Dmaven.test.skip -Dassembly.skipAssembly \
        clean package) </dev/null >"$cache/build.log" 2>&1; then
        tail -n 30 "$cache/build.log" >&2
        fail "the build failed; its log is $cache/build.log"
    fi
    mv "$root"/spark-job/target/launcher-build/{samovar.jar,spark.classpath} "$cache"
    read_classpath
    archive_classes
    echo "$wanted" >"$cache/fingerprint"
}

wanted=$(fingerprint)
if ! is_current; then
    mkdir -p "$cache"
    alone build
fi
