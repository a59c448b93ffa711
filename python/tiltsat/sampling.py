"""Samples: whole, in batches, or in shards."""

import atexit
import contextlib
import queue
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
import numpy.typing as npt

from tiltsat import _core
from tiltsat._checks import whole, whole_or_none
from tiltsat._shards import run_all
from tiltsat.problem import Problem
from tiltsat.results import Models, Sample

_SEED_STRIDE = 0x9E3779B97F4A7C15  # Nearby seeds then share no shard.

Packed = npt.NDArray[np.uint8]


class SampleOptions(TypedDict, total=False):
    """As the options of `tiltsat sample`."""

    threshold: float | None
    lottery: bool
    draws: int | None
    policy: str
    lanes: Literal["auto", "on", "off"]
    seed: int
    threads: int
    ignore_minimize: bool
    time_limit: float | None


@dataclass(frozen=True)
class _Job:
    problem: Problem
    models: int | None
    seed: int
    threshold: float | None = None
    lottery: bool = False
    draws: int | None = None
    policy: str = "auto"
    lanes: str = "auto"
    threads: int = 1
    ignore_minimize: bool = False
    time_limit: float | None = None

    @staticmethod
    def of(problem: Problem, models: int | None, options: SampleOptions) -> _Job:
        # A draw that anyone could predict would not be fair.
        seed = secrets.randbits(53) if options.get("draws") else 1
        fields: dict[str, Any] = {**options, "seed": whole("seed", options.get("seed", seed))}
        return _Job(problem, whole_or_none("models", models), **fields)

    def run(
        self,
        interrupt: _core.Interrupt | None = None,
        batch: int = 0,
        receiver: Callable[[Packed], None] = lambda _: None,
    ) -> dict[str, Any]:
        return _core.sample(
            self.problem._native,
            self.models,
            self.threshold,
            self.lottery,
            whole_or_none("draws", self.draws),
            self.policy,
            self.lanes,
            self.seed,
            whole("threads", self.threads, 32),
            self.ignore_minimize,
            self.time_limit,
            interrupt or _core.Interrupt(),
            batch,
            receiver,
        )

    def result(self, fields: dict[str, Any]) -> Sample:
        del fields["counted"]
        weights, values = fields.pop("weights"), fields.pop("values")
        return Sample(
            atoms=self.problem.atoms,
            seed=self.seed,
            evaluations=dict(zip(self.problem._native.evaluations(), values, strict=True)),
            probabilities=np.array(weights) if weights else None,
            _stated=self.problem.targets,
            _frequencies=fields.pop("frequencies"),
            **fields,
        )


def sample(
    problem: Problem,
    models: int | None = None,
    *,
    shards: int = 1,
    executor: Executor | None = None,
    **options: Unpack[SampleOptions],
) -> Sample:
    """Models whose frequencies meet the targets.

    With `shards`, that many runs with seeds of their own are merged. They go to `executor`, if
    there is one, which does not change the result.
    """
    job = _Job.of(problem, models, options)
    if whole("shards", shards) == 0 or (shards > 1 and (job.lottery or job.draws)):
        raise _core.UsageError("there must be at least 1 shard, and only 1 for a lottery or draws")
    if shards == 1 and executor is None:
        return job.result(job.run())
    jobs = [
        replace(
            job,
            models=job.models and (job.models + i) // shards,
            seed=(job.seed + i * _SEED_STRIDE) % 2**64,
        )
        for i in range(shards)
    ]
    # There may be fewer models than shards.
    jobs = [shard for shard in jobs if shard.models != 0] or [job]
    return job.result(_merge(job, run_all(_run_shard, jobs, executor)))


def _run_shard(job: _Job) -> dict[str, Any]:
    return job.run() | {"columns": job.problem.atoms}


def _merge(job: _Job, shards: list[dict[str, Any]]) -> dict[str, Any]:
    """Each shard meets the stop rule, so their mean does too if the cost is convex."""
    if {shard.pop("columns") for shard in shards} != {job.problem.atoms}:
        raise _core.UsageError("a worker grounds the problem differently; use one grounder on all")
    sizes = [shard["size"] for shard in shards]
    counted = np.average(
        [s["counted"] for s in shards], axis=0, weights=sizes if any(sizes) else None
    )
    order = ["unsatisfiable", "infeasible", "unreliable", "limit", "done"]
    merged = min(shards, key=lambda shard: order.index(shard["status"])) | {
        **_core.recount(job.problem._native, counted.tolist(), sum(sizes)),
        "packed": np.concatenate([shard["packed"] for shard in shards]),
        "size": sum(sizes),
        "distribution": min(shard["distribution"] for shard in shards),
    }
    met = job.threshold is None or merged["cost"] <= max(
        job.threshold, *(s["cost"] for s in shards)
    )
    if merged["status"] == "done" and not met:
        merged |= {
            "status": "limit",
            "detail": "the shards reach the threshold, but their mean does not",
        }
    return merged


class Stream:
    """Batches of models, drawn while the last ones are used. Leaving the loop stops the run."""

    result: Sample | None = None
    """Once the loop is over: how the run ended, without its models."""

    def __init__(self, job: _Job, batch: int) -> None:
        self._job, self._batch = job, batch

    def __iter__(self) -> Iterator[Models]:
        messages: queue.Queue[Packed | dict[str, Any] | BaseException] = queue.Queue(maxsize=2)
        interrupt = _core.Interrupt()

        def produce() -> None:
            try:
                messages.put(self._job.run(interrupt, self._batch, messages.put))
            except BaseException as error:
                messages.put(error)

        def stop() -> None:
            interrupt.set()
            while producer.is_alive():
                with contextlib.suppress(queue.Empty):
                    messages.get_nowait()
                producer.join(0.001)

        # An iterator that is never finished must not keep Python from exiting.
        producer = threading.Thread(target=produce, daemon=True)
        producer.start()
        atexit.register(stop)
        try:
            while isinstance(fields := messages.get(), np.ndarray):
                yield Models(self._job.problem.atoms, fields)
        finally:
            stop()
            atexit.unregister(stop)
        if isinstance(fields, BaseException):
            raise fields
        rest = fields["packed"]
        self.result = self._job.result(fields | {"packed": rest[:0]})
        if len(rest):
            yield Models(self._job.problem.atoms, rest)


def stream(
    problem: Problem,
    models: int | None = None,
    *,
    batch: int = 4096,
    **options: Unpack[SampleOptions],
) -> Stream:
    """The models of `sample`, in constant memory."""
    job = _Job.of(problem, models, options)
    if whole("batch", batch) == 0 or (job.lottery and not job.draws):
        raise _core.UsageError("a stream needs batches of at least 1 model, and no lottery")
    return Stream(job, batch)
