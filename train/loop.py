"""The training loop: steps, evaluations on dev, saves, and the three ways to stop."""

import logging
import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import jax

from hmgen.data_pipelines.batching import Batches
from hmgen.errors import TrainingError
from hmgen.models.module import Batch
from hmgen.runs.folder import Progress, RunFolder
from hmgen.storage.lease import Lease
from hmgen.train import checkpoints, cluster
from hmgen.train.config import Config
from hmgen.train.dev_scores import DevScorer
from hmgen.train.devices import Devices, answering_device
from hmgen.train.logs import Logs
from hmgen.train.progress_bar import ProgressBar
from hmgen.train.signals import StopRequest
from hmgen.train.step import Metrics, TrainState

_SCORE_UNITS = 10**6  # in a point, since hosts exchange integers
log = logging.getLogger(__name__)


@dataclass
class Loop:
    """Every host runs this in step. What it decides on comes from sums over all hosts, so they agree."""

    config: Config
    folder: RunFolder
    devices: Devices
    state: TrainState
    progress: Progress
    last_step: int
    dev: Batches | None
    scorer: DevScorer | None
    logs: Logs | None  # These two are the lead's alone.
    lease: Lease | None
    _stop: StopRequest = field(default_factory=StopRequest)
    _was_told_to_stop: bool = False

    def run(self, batches: Iterable[Batch]) -> None:
        """Train to the last step. `batches` holds this host's rows for each step after `progress.step`."""
        bar = ProgressBar(self.progress.step, self.last_step, self.config.batch_size, cluster.is_lead())
        with self._stop, bar:
            if self._is_dev_due(self.progress.step):  # A stop cut it short.
                self._evaluate_and_save()
            unread: deque[Metrics] = deque()
            for step, batch in enumerate(bar.timed(batches), start=self.progress.step + 1):
                if self._was_told_to_stop or self.progress.is_out_of_patience(self.config.patience):
                    break
                self.state, metrics = self.devices.train(self.state, batch, step - 1, bool(self._stop))
                unread.append(metrics)
                pauses = (
                    self._is_dev_due(step) or step % self.config.save_every == 0 or step == self.last_step
                )
                # Reading one step behind keeps the devices busy meanwhile.
                while len(unread) > (0 if pauses or self._was_told_to_stop else 1):
                    self._read(unread.popleft(), bar)
                if not unread:
                    if self.logs:
                        self.logs.write_pace(step, **bar.lap(step))
                    self._evaluate_and_save()
        if self._was_told_to_stop:
            log.info("stopped and saved at step %d; the same command resumes", self.progress.step)
            self._stop.leave()

    def _is_dev_due(self, step: int) -> bool:
        is_time = step > 0 and (step % self.config.eval_every == 0 or step == self.last_step)
        return is_time and bool(self.dev) and step not in self.progress.dev_losses

    def _read(self, metrics: Metrics, bar: ProgressBar) -> None:
        metrics = jax.device_get(metrics)
        self.progress.step += 1
        step, loss = self.progress.step, float(metrics.loss_sum / metrics.tokens)
        scalars = {"loss": loss} | {name: float(value) for name, value in metrics.scalars.items()}
        _check_finite(step, **scalars)
        self._was_told_to_stop |= bool(metrics.stop_votes)
        bar.advance(step, loss)
        if self.logs:
            self.logs.write(step, **scalars)

    def _evaluate_and_save(self) -> None:
        step = self.progress.step
        if self._is_dev_due(step) and (loss := self._dev_loss()) is not None:
            _check_finite(step, dev_loss=loss)
            scores = self._dev_scores()
            self.progress.dev_losses[step] = loss
            shown = "".join(f"  {name} {value:.4g}" for name, value in scores.items())
            is_best = self.progress.best_step() == step
            log.info("step %d  dev loss %.4f%s%s", step, loss, shown, " (best)" * is_best)
            if self.logs:
                self.logs.write(step, dev_loss=loss, **{f"dev_{name}": scores[name] for name in scores})
        self._save()

    def _dev_scores(self) -> dict[str, float]:
        """Return the scores on dev. The lead answers, and tells the others the one that they decide on."""
        if not (scorer := self.scorer):
            return {}
        scores: dict[str, float] = {}
        sharding = self.devices.sharding
        params = sharding.on_lead(self.state.params) if sharding else self.state.params

        def score() -> int:
            with answering_device(self.config.sharded):
                scores.update(scorer.scores(jax.device_get(params)))
            return round(_SCORE_UNITS * scores.get(self.config.best_by, 0))

        decisive = cluster.from_lead(score) / _SCORE_UNITS
        if self.config.best_by != "loss":
            self.progress.dev_scores[self.progress.step] = scorer.sign * decisive
        return scores

    def _dev_loss(self) -> float | None:
        """Return the dev loss per token, or None if a stop came first."""
        loss_sum, tokens = 0.0, 0
        assert self.dev
        for number in range(self.dev.per_epoch):
            if self._was_told_to_stop:
                return None
            batch = self.dev.at(number, self.devices.rows)
            metrics = jax.device_get(self.devices.evaluate(self.state.params, batch, bool(self._stop)))
            loss_sum, tokens = loss_sum + float(metrics.loss_sum), tokens + int(metrics.tokens)
            self._was_told_to_stop = bool(metrics.stop_votes)
        return loss_sum / tokens

    def _save(self) -> None:
        def check_and_sync() -> None:
            assert self.logs and self.lease
            self.lease.check()
            self.logs.sync()

        cluster.on_lead(check_and_sync)
        checkpoints.save(self.folder, self.progress, self.state._asdict(), self.devices.sharding)
        keeping = (self.config.eval_every, self.config.keep_evaluated)
        cluster.on_lead(lambda: checkpoints.prune(self.folder, self.progress, *keeping))


def _check_finite(step: int, **scalars: float) -> None:
    for name, value in scalars.items():
        if not math.isfinite(value):
            raise TrainingError(f"{name} is not finite at step {step} ({value}); try a lower learning_rate")
