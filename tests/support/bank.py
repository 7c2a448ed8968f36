"""Calls on the bundled bank: tool calls alone, or the scripted caller with the reference agent."""

import asyncio
from dataclasses import replace
from functools import cache

from voicebench.call.run_call import run_call
from voicebench.call.spec import CallSpec
from voicebench.caller.scripted import ScriptedBrain
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, Utterance
from voicebench.log.time import RATE
from voicebench.reference.server import serving
from voicebench.score.card import score_call
from voicebench.world.executor import Executor
from voicebench.world.knowledge import with_retrieval
from voicebench.world.loading import load_domain
from voicebench.world.world import World


@cache
def _loaded():
    return load_domain("banking_knowledge")


@cache
def bank(retrieval="bm25"):
    return with_retrieval(_loaded(), retrieval)


def edited(document_id, old, new, retrieval="bm25"):
    """The bank with some words of one document changed."""
    knowledge = _loaded().knowledge
    (page,) = knowledge.named((document_id,), "test")
    assert old in page.content
    changed = replace(page, content=page.content.replace(old, new))
    documents = tuple(changed if each is page else each for each in knowledge.documents)
    return with_retrieval(replace(_loaded(), knowledge=replace(knowledge, documents=documents)), retrieval)


def performed(task, steps, *said, retrieval="bm25", ending="caller_hung_up"):
    """The log of a text call in which these steps were run, and then these things said."""
    names = {"call": "test", "domain": "bank", "task": task.id, "agent": "test", "caller": "test"}
    log = CallLog([CallStarted(at=0, format=FORMAT, trial=0, audio="text", clock="text", **names)])
    executor = Executor(World(bank(retrieval), task), log)
    for step in steps:
        executor.execute(len(log.events) * RATE, step.by, step.tool, step.arguments)
    for text in said:
        at = len(log.events) * RATE
        log.add(Utterance(at=at, end=at + RATE, id=f"agent-{at}", speaker="agent", said=text, played=text))
    log.add(CallEnded(at=len(log.events) * RATE, reason=ending))
    return log


def converse(domain, task_ids, folder, flaw=None):
    """Each text call's log and card, by task."""

    async def place_all():
        async with serving() as url:
            agent = parse_agent(f"{url}/?flaw={flaw}" if flaw else url).connector(AgentOptions())
            for task in map(domain.task, task_ids):
                (folder / task.id).mkdir()
                link = await agent.link(spoken=False)
                names = {"id": task.id, "folder": folder / task.id, "condition": "text", "clock": "text"}
                spec = CallSpec(
                    domain=domain, task=task, link=link, make_brain=ScriptedBrain, profile=None, **names
                )
                log = await run_call(spec)
                calls[task.id] = log, score_call(log, domain, task)

    calls = {}
    asyncio.run(place_all())
    return calls
