"""Recall of the required documents on tau2-bench's banking tasks, with index and query times.

    python benchmarks/retrieval.py TAU_DATA [--embeddings MODEL]

No agent takes part. The queries are the lines that a task's scenario gives its customer in quotation
marks, so nothing of the answer goes into them.
"""

import argparse
import os
import re
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from voicebench.tau.official import load_official
from voicebench.world.knowledge import search
from voicebench.world.knowledge.search_tools import HITS, find

MOST_QUERIES = 5
LEAST_WORDS = 8
GREP_WORDS = 3


def queries_of(scenario):
    """A scenario with no quoted line is its own query."""
    quoted = re.findall(r'"([^"]*)"', scenario.replace("“", '"').replace("”", '"'))
    return [line for line in quoted if len(line.split()) >= LEAST_WORDS][:MOST_QUERIES] or [scenario]


def words_of(text):
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def as_pattern(query, frequency):
    """The query's rarest words, of those that are in the title of some document."""
    rarest = sorted(words_of(query) & frequency.keys(), key=lambda word: (frequency[word], word))
    return "|".join(rarest[:GREP_WORDS])


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def measure(knowledge, method, queries):
    """By task, the IDs that each query returned; then the CPU seconds of the index and of a query."""
    _, index_seconds = timed(find, knowledge, method, "")
    runs = {task: [timed(find, knowledge, method, query) for query in each] for task, each in queries.items()}
    found = {
        task: [{hit.document.id for hit in hits[:HITS]} for hits, _ in each] for task, each in runs.items()
    }
    return found, index_seconds, median(seconds for each in runs.values() for _, seconds in each)


def recall(found, required, count):
    return fmean(len(set().union(*found[task][:count]) & ids) / len(ids) for task, ids in required.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tau_data", type=Path)
    parser.add_argument("--embeddings")
    args = parser.parse_args()
    domain = load_official("banking_knowledge", args.tau_data)
    knowledge = replace(domain.knowledge, embeddings=args.embeddings)
    tasks = [task for task in domain.tasks.values() if task.documents]
    required = {task.id: {each.id for each in knowledge.named(task.documents, task.id)} for task in tasks}
    queries = {task.id: queries_of(task.scenario) for task in tasks}
    in_titles = set().union(*(words_of(each.title) for each in knowledge.documents))
    frequency = Counter(word for each in knowledge.documents for word in words_of(each.content) & in_titles)
    patterns = {task: [as_pattern(query, frequency) for query in each] for task, each in queries.items()}
    print(
        f"{len(knowledge.documents)} documents, {len(tasks)} tasks "
        f"({sum(queries[task.id] == [task.scenario] for task in tasks)} with no quoted line), "
        f"{fmean(map(len, required.values())):.1f} required documents and "
        f"{fmean(map(len, queries.values())):.1f} queries a task"
    )

    with tempfile.TemporaryDirectory() as empty_cache:
        os.environ["VOICEBENCH_CACHE"] = empty_cache
        results = {
            "grep": measure(knowledge, "grep", patterns),
            "bm25": measure(knowledge, "bm25", queries),
            "bm25, as on other domains": measure(replace(knowledge, official=False), "bm25", queries),
            "dense": measure(knowledge, "dense", queries),
        }
        search.dense_index.cache_clear()
        _, reload_seconds = timed(find, knowledge, "dense", "")
    three = [results[name] for name in ("grep", "bm25", "dense")]
    together = {
        task: [set().union(*hits) for hits in zip(*(found[task] for found, _, _ in three), strict=True)]
        for task in required
    }
    results["all"] = (together, sum(each[1] for each in three), sum(each[2] for each in three))

    print("| Method | Recall, first query | Recall, all queries | Index | Query |\n|---|---|---|---|---|")
    for name, (found, index_seconds, query_seconds) in results.items():
        print(
            f"| {name} | {recall(found, required, 1):.1%} | {recall(found, required, MOST_QUERIES):.1%} "
            f"| {index_seconds:.2f} s | {query_seconds * 1000:.1f} ms |"
        )
    print(f"The dense index loads from the cache in {reload_seconds:.2f} s.")


if __name__ == "__main__":
    main()
