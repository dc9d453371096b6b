"""Spreads normalizing and aligning over the cores. Metrics are still added up in one place."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from polywer.align.columns import total_length
from polywer.errors import PolywerError, SettingsError
from polywer.measuring.batch import Batch
from polywer.measuring.texts import Prepared, Texts

if TYPE_CHECKING:
    from concurrent.futures import Future

    from polywer.scorer import Scorer

Tag = TypeVar("Tag")

# In characters. Less than this is scored sooner than other processes could start.
WORTH_SHARING = 20_000_000
_CHUNK = 1_000_000
# More than this would wait on the process that reads and adds up.
_MOST_BY_DEFAULT = 16


class Job(NamedTuple):
    scorer: Scorer
    references: list[str]
    hypotheses: list[str]

    @property
    def size(self) -> int:
        return total_length(self.references) + total_length(self.hypotheses)


def checked(workers: int | None) -> int | None:
    if workers is not None and (type(workers) is not int or workers < 1):
        raise SettingsError(f"the number of workers must be 1 or more, not {workers!r}.")
    return workers


def prepare_whole(job: Job, workers: int | None) -> Prepared | None:
    """One large job, done in chunks. None means that it is best done here."""
    if job.size < WORTH_SHARING or _how_many(workers) == 1:
        return None
    sizes = accumulate(map(int.__add__, map(len, job.references), map(len, job.hypotheses)))
    chunk_of = [size // _CHUNK for size in sizes]
    cuts = [at for at in range(1, len(chunk_of)) if chunk_of[at] != chunk_of[at - 1]]
    if not cuts:
        return None
    jobs = (
        (None, Job(job.scorer, job.references[start:end], job.hypotheses[start:end]))
        for start, end in pairwise([0, *cuts, len(chunk_of)])
    )
    whole = Prepared([], [], {})
    for _, _, part in _shared(jobs, _how_many(workers)):
        if part is None:
            return None
        whole.references.extend(part.references)
        whole.hypotheses.extend(part.hypotheses)
        for unit, columns in part.counts.items():
            gathered = whole.counts.setdefault(unit, {name: array("q") for name in columns})
            for name, column in columns.items():
                gathered[name].extend(column)
    return whole


def prepare_stream(
    jobs: Iterable[tuple[Tag, Job]], workers: int | None
) -> Iterator[tuple[Tag, Job, Prepared | None]]:
    """Each job with its work, in order. The work is None where it is best done here."""
    jobs, seen = iter(jobs), 0
    for tag, job in jobs:
        yield tag, job, None
        # A stream's length is unknown, so one that has come this far is taken to be long.
        seen += job.size
        if seen >= WORTH_SHARING // 2 and _how_many(workers) > 1:
            yield from _shared(jobs, _how_many(workers))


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

    import loky

    # loky starts fresh interpreters without importing the caller's script, so it is safe beside
    # threads and needs no __main__ guard. Neither pool starts anything until it is used.
    processes = cache(lambda: loky.ProcessPoolExecutor(workers, initializer=_start_worker))
    threads = ThreadPoolExecutor(workers)
    pickled = cache(pickle.dumps)
    waiting: deque[tuple[Tag, Job, Future[Prepared | None]]] = deque()
    try:
        for tag, job in jobs:
            if _needs_no_gil(job.scorer):
                future = threads.submit(_prepare, *job)
            else:
                future = processes().submit(_prepare_elsewhere, pickled(job.scorer), *job[1:])
            waiting.append((tag, job, future))
            if len(waiting) > 3 * workers:
                tag, job, future = waiting.popleft()
                yield tag, job, future.result()
        for tag, job, future in waiting:
            yield tag, job, future.result()
    finally:
        threads.shutdown(cancel_futures=True)
        if processes.cache_info().currsize:
            processes().shutdown(kill_workers=True)


def _needs_no_gil(scorer: Scorer) -> bool:
    compiled = all(measure.unit.split is not None for measure in scorer.measures.values())
    return compiled and not scorer.pipeline.steps


def _start_worker() -> None:
    import gc
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    gc.set_threshold(200_000)


@lru_cache(maxsize=32)
def _rebuilt(pickled: bytes) -> Scorer | None:
    """None if this process would give another recipe, as with a plugin that was added by hand."""
    import pickle

    try:
        scorer: Scorer = pickle.loads(pickled)
    except PolywerError:
        return None
    return scorer


def _prepare_elsewhere(
    pickled: bytes, references: list[str], hypotheses: list[str]
) -> Prepared | None:
    scorer = _rebuilt(pickled)
    return _prepare(scorer, references, hypotheses) if scorer else None


def _prepare(scorer: Scorer, references: list[str], hypotheses: list[str]) -> Prepared | None:
    if scorer.pipeline.networks:  # markup is settled from the pairs, which are not sent
        return None
    texts = Texts(scorer.pipeline, references, hypotheses)
    units = {measure.unit.name: measure.unit for measure in scorer.measures.values()}
    counts = {name: Batch(scorer.pipeline, texts, unit).counts() for name, unit in units.items()}
    return Prepared(texts.references, texts.hypotheses, counts)
