from collections.abc import Callable, Sequence
from concurrent.futures import Executor


def run_all[Job, Result](
    function: Callable[[Job], Result], jobs: Sequence[Job], executor: Executor | None
) -> list[Result]:
    """In the order of the jobs. Each depends on its seed alone, so an executor may repeat it."""
    return list(map(function, jobs) if executor is None else executor.map(function, jobs))
