"""Spreads normalizing and aligning over the cores. Metrics are still added up in one place."""

from __future__ import annotations

import marshal
import os
import sys
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from polywer.align.columns import end_of_chunk, total_length
from polywer.components.registry import KINDS, registry
from polywer.errors import PolywerError, SettingsError
from polywer.measuring.batch import Batch
from polywer.measuring.texts import Prepared, Texts

if TYPE_CHECKING:
    from concurrent.futures import Future

    from polywer.scoring.scorer import Scorer

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Done = TypeVar("Done")

# In characters. Less than this is scored sooner than other processes could start.
WORTH_SHARING = 20_000_000
_CHUNK = 1_000_000
# A worker is replaced after this many tasks, to free the locales and dictionaries it loaded.
_TASKS_A_PROCESS = 17
# More workers would only wait for the parent, which reads the input and adds up the results.
_MOST_BY_DEFAULT = 16


class Job(NamedTuple):
    scorer: Scorer
    references: list[str]
    hypotheses: list[str]

    @property
    def size(self) -> int:
        return total_length(self.references) + total_length(self.hypotheses)

    def chunks(self) -> Iterator[Job]:
        end = 0
        while end < len(self.references):
            start, end = end, end_of_chunk(self.references, self.hypotheses, end, _CHUNK)
            yield Job(self.scorer, self.references[start:end], self.hypotheses[start:end])


class _Sides(tuple[list[str], list[str]]):
    """References and hypotheses, which `marshal` sends in half the time that `pickle` takes."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return marshal.loads, (marshal.dumps(tuple(self)),)


# What a worker gives back: the scored texts, and their counts by tokenizer.
_Done = tuple[_Sides, dict[str, Any]] | None


def checked(workers: int | None) -> int | None:
    """Returns the number of workers that a user asked for, or raises `SettingsError`."""
    if workers is not None and (type(workers) is not int or workers < 1):
        raise SettingsError(f"the number of workers must be 1 or more, not {workers!r}.")
    return workers


def prepare_whole(job: Job, workers: int | None) -> Prepared | None:
    """Shares one large job among workers in chunks. None if this process should do it."""
    is_small = end_of_chunk(job.references, job.hypotheses, 0, WORTH_SHARING) == len(job.references)
    if is_small or _how_many(workers) == 1:
        return None
    jobs = ((None, chunk) for chunk in job.chunks())
    whole = Prepared([], [], {})
    counts = []
    for _, _, part in _shared(jobs, _how_many(workers)):
        if part is None:
            return None
        whole.references.extend(part.references)
        whole.hypotheses.extend(part.hypotheses)
        counts.append(part.counts)
    for unit, columns in counts[0].items():
        whole.counts[unit] = {
            name: array("q", b"".join(each[unit][name] for each in counts)) for name in columns
        }
    return whole


def prepare_stream(
    jobs: Iterable[tuple[Tag, Job]], workers: int | None, *, is_long: bool
) -> Iterator[tuple[Tag, Job, Prepared | None]]:
    """Each job in order with a worker's result, or with None if this process should do it.

    is_long: there are known to be enough jobs to start workers at once.
    """
    jobs, seen = iter(jobs), 0
    # Otherwise, a stream that has come this far is taken to be long.
    while not is_long and seen < WORTH_SHARING // 2:
        if (tagged := next(jobs, None)) is None:
            return
        yield *tagged, None
        seen += tagged[1].size
    if (count := _how_many(workers)) > 1:
        yield from _shared(jobs, count)
    else:
        yield from ((tag, job, None) for tag, job in jobs)


def _how_many(workers: int | None) -> int:
    import multiprocessing

    import loky

    # A pool's or a data loader's worker may not have children, and its peers use the other cores.
    if multiprocessing.current_process().daemon:
        return 1
    nested = multiprocessing.parent_process() is not None
    return workers or (1 if nested else min(int(loky.cpu_count()), _MOST_BY_DEFAULT))


def _shared(
    jobs: Iterable[tuple[Tag, Job]], workers: int
) -> Iterator[tuple[Tag, Job, Prepared | None]]:
    import pickle
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(workers)
    pickled = cache(pickle.dumps)
    waiting: deque[tuple[Tag, Job, Future[_Done]]] = deque()
    with _processes(workers) as processes:
        try:
            for tag, job in jobs:
                sides = _Sides((job.references, job.hypotheses))
                if _needs_no_gil(job.scorer):
                    future = threads.submit(_prepare, job.scorer, sides)
                else:
                    future = processes().submit(_prepare_elsewhere, pickled(job.scorer), sides)
                waiting.append((tag, job, future))
                if len(waiting) > 3 * workers:
                    tag, job, future = waiting.popleft()
                    yield tag, job, _prepared(future.result())
            for tag, job, future in waiting:
                yield tag, job, _prepared(future.result())
        finally:
            threads.shutdown(cancel_futures=True)


def share_tasks(
    work: Callable[[Task], Done], tasks: Sequence[Task], workers: int | None
) -> Iterator[Done]:
    """Does each task whole in another process, and gives the results in order.

    What fails there is done again here: a process may lack a plugin that was added by hand, and
    a fault of the input is then raised as it is without workers.
    """
    import cloudpickle

    count = min(_how_many(workers), len(tasks))
    if count == 1:
        yield from map(work, tasks)
        return
    pickled = cloudpickle.dumps(work)
    for start in range(0, len(tasks), _TASKS_A_PROCESS * count):
        some = tasks[start : start + _TASKS_A_PROCESS * count]
        with _processes(count) as processes:
            futures = [
                processes().submit(_try, pickled, task, _plugin_components()) for task in some
            ]
            for task, future in zip(some, futures, strict=True):
                done = future.result()
                yield work(task) if done is None else done


def _try(pickled: bytes, task: Any, components: set[tuple[str, ...]]) -> Any:
    """Runs in a worker. None if the task fails, or this process has other plugins."""
    work = _unpickled(pickled) if components == _plugin_components() else None
    try:
        return work and work(task)
    except PolywerError:
        return None


@lru_cache(maxsize=32)
def _unpickled(pickled: bytes) -> Any:
    """None if this worker cannot match a scorer's recipe, as without a plugin."""
    import pickle

    try:
        return pickle.loads(pickled)
    except PolywerError:
        return None


def _plugin_components() -> set[tuple[str, ...]]:
    """What plugins have added to this process."""
    entries = (entry for kind in KINDS for entry in registry().all(kind) if not entry.built_in)
    return {(entry.kind, entry.component.name, entry.package, entry.version) for entry in entries}


@contextmanager
def _processes(workers: int) -> Iterator[Callable[[], Any]]:
    """Yields a function that returns the process pool. The pool starts at the first call."""
    from concurrent.futures import BrokenExecutor

    import loky

    # loky starts fresh interpreters without importing the caller's script, so it is safe beside
    # threads and needs no __main__ guard.
    pool = cache(
        lambda: loky.ProcessPoolExecutor(
            workers, initializer=_start_worker, initargs=(os.getpid(),)
        )
    )
    try:
        yield pool
    except BrokenExecutor:
        raise PolywerError(
            "a worker process was killed, perhaps for lack of memory, so there is no score. Try "
            "again with fewer workers (--jobs, or workers=)."
        ) from None
    finally:
        if pool.cache_info().currsize:
            pool().shutdown(kill_workers=True)


def _prepared(done: _Done) -> Prepared | None:
    return Prepared(*done[0], done[1]) if done else None


def _needs_no_gil(scorer: Scorer) -> bool:
    compiled = all(measure.unit.split is not None for measure in scorer.measures.values())
    return compiled and not scorer.pipeline.steps


def _start_worker(parent: int) -> None:
    import gc
    import signal
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    gc.set_threshold(200_000)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is terminated or killed cannot stop its workers, so they watch for its end."""
    import multiprocessing
    import time

    process = multiprocessing.parent_process()
    # Windows keeps a dead parent's id, and gives a worker a handle to wait on instead.
    if sys.platform == "win32" and process is not None:
        process.join()
    while sys.platform != "win32" and os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _prepare_elsewhere(pickled: bytes, sides: _Sides) -> _Done:
    scorer = _unpickled(pickled)
    return _prepare(scorer, sides) if scorer else None


def _prepare(scorer: Scorer, sides: _Sides) -> _Done:
    if scorer.pipeline.normalization.networks:
        return None  # markup is resolved from the pairs, which are not sent
    texts = Texts(scorer.pipeline.normalization, *sides)
    units = {measure.unit.name: measure.unit for measure in scorer.measures.values()}
    counts = {name: Batch(texts, unit).counts() for name, unit in units.items()}
    return _Sides((texts.references, texts.hypotheses)), counts
