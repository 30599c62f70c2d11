"""`/metrics`, for Prometheus. Figures are read when asked for, and no label is a name or an id."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import get_args

from prometheus_client import CollectorRegistry, GCCollector, Metric, PlatformCollector, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector
from starlette.responses import Response

from domain.refusal import Code
from server.api.admission import Admission
from server.application.host import Host
from server.application.metering import BUCKETS, TALLY

_REASONS = ("site", "token", "rate", "connections")


def _counter(name: str, about: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(f"roundkeeper_{name}", about, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family


class _Figures(Collector):
    def __init__(self, host: Host, admission: Admission) -> None:
        self._host = host
        self._admission = admission

    def collect(self) -> Iterator[Metric]:
        admission, store, open_tables = self._admission, self._host.store, list(self._host.open_tables)
        results = {code: TALLY.failed[code] for code in (*get_args(Code), "fault")}
        yield _counter("commands", "Commands, by result.", "result", {"ok": sum(TALLY.accepted)} | results)
        yield HistogramMetricFamily(
            "roundkeeper_command_duration_seconds",
            "From taking up an accepted command to its being stored and queued for the screens.",
            list(zip((*map(str, BUCKETS), "+Inf"), accumulate(TALLY.accepted), strict=True)),
            TALLY.seconds,
        )
        reasons = {reason: admission.turned_away[reason] for reason in _REASONS}
        yield _counter("turned_away", "Requests and sockets that were not let in.", "reason", reasons)
        for name, about, count in (
            ("store_commits", "Transactions that were committed.", store.commits),
            ("store_failures", "Reads and writes that the store failed.", store.failures),
        ):
            yield CounterMetricFamily(f"roundkeeper_{name}", about, count)
        for name, about, count in (
            ("commands_under_way", "Commands that are not yet answered.", TALLY.under_way),
            ("sockets", "Sockets that have said hello.", admission.sockets.total()),
            ("sockets_awaiting_hello", "Sockets that have not.", admission.awaiting_hello.total()),
            ("open_tables", "Tables in memory.", len(open_tables)),
            ("open_encounters", "Fights in memory.", sum(len(table.open_fights) for table in open_tables)),
        ):
            yield GaugeMetricFamily(f"roundkeeper_{name}", about, count)


def exposition(host: Host, admission: Admission, accept: str) -> Response:
    registry = CollectorRegistry()
    for stock in (ProcessCollector, PlatformCollector, GCCollector):
        stock(registry=registry)
    registry.register(_Figures(host, admission))
    encode, media_type = choose_encoder(accept)
    return Response(encode(registry), media_type=media_type)
