#!/bin/bash
# Usage: sbatch scripts/train.slurm DATA --out RUN [more options of hmgen train]
# RUN must be on a file system that all nodes share.
#SBATCH --job-name=hmgen
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120

out_of_time= interrupted=1
# USR1 comes two minutes before the time limit. With --signal, scancel reaches the tasks and not this script.
trap 'out_of_time=1 interrupted=1; scancel --signal=TERM "$SLURM_JOB_ID"' USR1
trap 'interrupted=1' TERM  # The tasks get it too, and need time to save.

srun hmgen train "$@" &  # In the background, or bash would hold the traps until srun ends.
tasks=$!
while [ "$interrupted" ]; do
    interrupted=
    wait "$tasks"
    status=$?
done

# Before 24.05, SLURM does not requeue a preempted job that ends within its GraceTime.
if [ "$status" = 143 ] || { [ "$out_of_time" ] && [ "$status" != 0 ]; }; then
    # A job that scancel has ended is no longer running, and must stay ended.
    if [ "$(squeue --noheader --jobs "$SLURM_JOB_ID" --format %T)" = RUNNING ]; then
        scontrol requeue "$SLURM_JOB_ID"
    fi
fi
exit "$status"
