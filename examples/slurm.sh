#!/usr/bin/env bash
# Submits a count to Slurm: a job array with a task per shard, and then a job that merges them.
#
#   slurm.sh N SHARDS DIR [SBATCH OPTION...]
#   slurm.sh 27 100 /scratch/q27 --cpus-per-task=16 --mem=2G --time=4:00:00
#
# Every node must see DIR, and `queens` on its PATH. The total appears in DIR/total.txt. If it does
# not, DIR/merge.log says why, and running this again does only the work that is missing.
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 N SHARDS DIR [SBATCH OPTION...]" >&2
    exit 2
fi
export QUEENS_N=$1 QUEENS_SHARDS=$2
mkdir -p "$3"
cd "$3"
shift 3

array=$(
    sbatch --parsable --job-name="queens-$QUEENS_N" --export=ALL --array="0-$((QUEENS_SHARDS - 1))" \
        --requeue --signal=B:USR1@120 --open-mode=append --output=shard-%a.log "$@" << 'TASK'
#!/usr/bin/env bash
# Slurm does not requeue a task that runs out of time, so the task does that when it is warned.
trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"' USR1
queens count "$QUEENS_N" --journal . --shard "$SLURM_ARRAY_TASK_ID/$QUEENS_SHARDS" \
    --threads "$SLURM_CPUS_ON_NODE" &
# The warning ends the first wait.
wait $! || wait $!
TASK
)
array=${array%%;*} # Some sites add the cluster's name.

merge=$(
    sbatch --parsable --job-name="queens-$QUEENS_N-merge" --export=ALL --dependency="afterany:$array" \
        --open-mode=truncate --output=total.txt --error=merge.log "$@" --wrap='queens merge .'
)
echo "Submitted the shards as job $array, and the merge as job ${merge%%;*}."
