"""A fight in memory as the files that it exports, and ways to forge one."""

import asyncio
import hashlib
import io
import json

from projections.audience import THE_DM
from projections.statistics import Statistics
from server.application import imports
from server.formats.exports import audit_log, players_log, recap, spreadsheet, story
from server.formats.exports.audience_log import AudienceLog
from server.store import chain

WRITERS = {"jsonl": players_log.write, "csv": spreadsheet.write, "md": story.write, "html": recap.write}


def exported(bout, kind, audience=THE_DM):
    if kind == "jsonl" and audience.is_dm:
        tip, stored = chain.Tip(), []
        for action in bout.timeline.history.actions:
            lines, tip = chain.write(tip, action)
            stored += [line.content for line in lines]
        return b"\n".join((*stored, audit_log.closing_line(audit_log.WHOLE, tip), b"")).decode()
    return "".join(WRITERS[kind](AudienceLog(bout.timeline, audience)))


def imported(log):
    return asyncio.run(imports.read_log(io.BytesIO(log.encode())))


def statistics_of(bout, audience=THE_DM):
    statistics = Statistics(bout.timeline, audience)
    for moment in AudienceLog(bout.timeline, audience).standing():
        statistics.add(moment)
    return statistics


def events_in(log):
    return [json.loads(line) for line in log.split("\n")[:-2]]


def rehashed(events):
    """The log that a forger would make of these events."""
    previous, lines = "", []
    for n, event in enumerate(events):
        fields = {name: value for name, value in (event | {"n": n}).items() if name != "hash"}
        body = json.dumps(fields, separators=(",", ":"), ensure_ascii=False)[:-1]
        previous = hashlib.sha256((previous + body).encode()).hexdigest()
        lines.append(f'{body},"hash":"{previous}"}}\n')
    closing = {"format": "roundkeeper-audit-log", "version": 1, "count": len(lines), "hash": previous}
    return "".join(lines) + json.dumps(closing, separators=(",", ":")) + "\n"


def export(table, kind="jsonl", token=None, **query):
    reply = table.request("GET", "/encounters/{encounter}/export", token, params={"format": kind} | query)
    return reply.raise_for_status().content.decode()


def send_import(table, log, **query):
    return table.request("POST", "/tables/{table}/imports", content=log, params=query)
