# What the submit scripts share. Each defines `usage` before it reads this.
# shellcheck shell=bash disable=SC2034  # They use the variables.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Ends with the status for bad input.
refuse() {
    echo "submit: $1" >&2
    exit 2
}

need_value() {
    (($# > 1)) || refuse "$1 needs a value"
}

# Splits the command line into `spark_options` and `arguments`, which are Samovar's and start with its command.
# The script's `own_option` sees each option first, and sets `taken` to the number of words that are its own.
parse() {
    spark_options=()
    while [[ ${1:-} == -* ]]; do
        [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
        taken=0
        own_option "$@"
        if ((!taken)); then
            case $1 in
                -h | --help) usage && exit ;;
                -v | --verbose | --load-spark-defaults) taken=1 ;;
                *) need_value "$@" && taken=2 ;;
            esac
            spark_options+=("${@:1:taken}")
        fi
        shift "$taken"
    done
    if [[ ${1:-} != run && ${1:-} != sweep ]] || [[ ${2:--} == -* ]]; then
        usage >&2
        refuse "expected 'run CASE' or 'sweep CASE' after the options, but found '${*:1:2}'"
    fi
    arguments=("$@")
    local word
    for word; do
        [[ $word != -* || ${word%%=*} =~ ^--(out|overwrite|conf|master)$ ]] || refuse "$word belongs before '$1'"
    done
    [[ " $*" == *" --out"[\ =]* ]] || refuse "name a folder on shared storage with --out"
    settings+=(--name "samovar $(basename "$2")")
    spark_submit=$(command -v "${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit") ||
        refuse "found no spark-submit; set SPARK_HOME to a Spark installation"
}

# The driver solves the coarsest grids, and so wants the options of the CPU's kernels. It has no GPU, so the collector
# is left to the site. The executors get their options from the driver.
settings=(
    --deploy-mode cluster
    --driver-java-options "$(grep -E '^(--add-modules|-XX:CompileCommand)' "$root/conf/jvm.options" | paste -sd ' ')"
)

# Takes the discovery script's path in an executor.  Each asks for one card.
ask_for_gpus() {
    settings+=(
        --conf spark.executor.resource.gpu.amount=1 --conf spark.task.resource.gpu.amount=1
        --conf "spark.executor.resource.gpu.discoveryScript=$1"
    )
}
