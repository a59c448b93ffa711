import os
import signal
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import tiltsat
from distributed import Client, LocalCluster

ROSTER = Path(__file__).resolve().parents[2] / "examples" / "roster.lp"


def without_times(ablation):
    return [point._replace(seconds=0) for point in ablation.traces]


class Shards(unittest.TestCase):
    def test_the_merged_sample_meets_the_stop_rule(self):
        problem = tiltsat.load(ROSTER)
        merged = tiltsat.sample(problem, shards=3)
        errors = [merged.column(atom).mean() - target for atom, target in problem.targets]
        self.assertLessEqual(np.abs(errors).max(), 0.001)
        self.assertAlmostEqual(merged.cost, np.mean(np.square(errors)), 12)
        self.assertLessEqual(tiltsat.sample(problem, shards=3, threshold=1e-5).cost, 1e-5)
        self.assertEqual([len(tiltsat.sample(problem, n, shards=3)) for n in (2, 1001)], [2, 1001])
        clash = tiltsat.parse("{a;b}. :- a, b.", targets={"a": 0.7, "b": 0.6})
        self.assertEqual(tiltsat.sample(clash, shards=2).conflict, ["a", "b"])

    def test_a_dask_cluster_gives_the_same_result_and_survives_a_lost_worker(self):
        problem = tiltsat.load(ROSTER)
        job = {"models": 160_000, "shards": 8, "policy": "steepest"}
        local = tiltsat.sample(problem, **job)
        settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
        with (
            LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
            Client(cluster) as client,
            ThreadPoolExecutor(1) as background,
        ):
            executor = client.get_executor()
            spread = tiltsat.ablate(problem, seeds=3, models=200, executor=executor)
            self.assertEqual(
                without_times(spread), without_times(tiltsat.ablate(problem, seeds=3, models=200))
            )

            # The worker is frozen first, so that it is certain to die with shards in its hands.
            address, process = next(iter(client.run(os.getpid).items()))
            os.kill(process, signal.SIGSTOP)
            remote = background.submit(tiltsat.sample, problem, executor=executor, **job)
            deadline = time.monotonic() + 60
            while not client.processing().get(address) and time.monotonic() < deadline:
                time.sleep(0.01)
            held = client.processing().get(address)
            os.kill(process, signal.SIGKILL)
            self.assertTrue(held)
            np.testing.assert_array_equal(remote.result(timeout=120).packed, local.packed)
