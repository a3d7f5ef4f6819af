#!/bin/bash
# Usage: sbatch scripts/train.slurm DATA --out RUN [more options of hmgen train]
# One task for each GPU. RUN must be on a file system that all nodes share.
#SBATCH --job-name=hmgen
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120

# USR1 comes two minutes before the time limit. After a preemption or a node's failure, SLURM requeues.
save_and_requeue() {
    scancel --signal=TERM "$SLURM_JOB_ID"  # With --signal, this reaches the tasks and not this script.
    wait "$tasks" && exit 0  # Training had just finished.
    scontrol requeue "$SLURM_JOB_ID"
    exit
}
trap save_and_requeue USR1

srun hmgen train "$@" &  # In the background, or bash would hold the trap until srun ends.
tasks=$!
wait "$tasks"
