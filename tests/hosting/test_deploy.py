"""The files in deploy/ agree with the server and with each other. docs/hosting.md says what else was run."""

import ipaddress
import json
import os
import re
import subprocess
import sys

import pytest
import yaml

from server.api import limits
from server.cli.serve import serve
from tests.support.ports import free_port
from tests.support.server import ROOT

DOCKERFILE, CADDYFILE, UNIT, COMPOSE = (
    (ROOT / "deploy" / name).read_text("utf-8")
    for name in ("Dockerfile", "Caddyfile", "roundkeeper.service", "compose.yaml")
)
SERVICES = yaml.safe_load(COMPOSE)["services"]
IMAGE = dict(re.findall(r"(ROUNDKEEPER_\w+)=(\S+)", DOCKERFILE))
SETTINGS = {
    "image": IMAGE,
    "unit": dict(re.findall(r"(ROUNDKEEPER_\w+)=(\S+)", UNIT)),
    "compose": IMAGE | SERVICES["one"]["environment"],
}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_deployment_sets_only_what_the_server_takes_and_prints_no_links(monkeypatch, name):
    known = {"ROUNDKEEPER_HOST_KEY", "PGPASSWORD", *(option.envvar for option in serve.params)}
    assert set(SETTINGS[name]) <= known
    for variable, value in SETTINGS[name].items():
        monkeypatch.setenv(variable, re.sub(r"\$\{.*\}", "table.example", value))
    given = serve.make_context("serve", []).params
    assert (given["no_links"], given["no_browser"], given["log_format"]) == (True, True, "json")


def test_the_image_is_built_from_files_that_exist_and_are_sent_and_does_not_run_as_root():
    copied = [
        path for line in re.findall(r"^COPY (?!--)(.+)", DOCKERFILE, re.M) for path in line.split()[:-1]
    ]
    sent = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text("utf-8"), re.M)
    assert [path for path in copied if not (ROOT / path).exists()] == []
    assert {path.partition("/")[0] for path in copied} == set(sent)
    assert int(re.search(r"^USER (\d+)", DOCKERFILE.rpartition("\nFROM ")[2], re.M)[1]) > 0


def test_the_images_health_check_passes_only_with_a_server(laptop):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .*\n +CMD (.+)", DOCKERFILE, re.M)[1])
    for port, code in ((laptop.port, 0), (free_port(), 1)):
        environment = os.environ | {"ROUNDKEEPER_PORT": str(port)}
        assert (
            subprocess.run([sys.executable, *arguments], env=environment, capture_output=True).returncode
            == code
        )


def test_compose_has_no_default_secret_and_opens_only_the_proxy():
    for service in SERVICES.values():
        for variable, value in service["environment"].items():
            if re.search("PASSWORD|KEY", variable):
                assert re.fullmatch(r"\$\{\w+:\?.+\}", value)
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_the_proxy_is_trusted_and_knows_both_servers():
    proxy, [network] = SERVICES["proxy"]["environment"], SERVICES["proxy"]["networks"]
    assert set(re.findall(r"\{\$(\w+)\}", CADDYFILE)) == set(proxy)
    assert proxy["SERVERS"].split() == [f"{name}:{IMAGE['ROUNDKEEPER_PORT']}" for name in ("one", "two")]
    subnet = yaml.safe_load(COMPOSE)["networks"][network]["ipam"]["config"][0]["subnet"]
    assert ipaddress.ip_network(subnet) == ipaddress.ip_network(
        SETTINGS["compose"]["ROUNDKEEPER_TRUSTED_PROXY"]
    )


def test_the_waits_around_the_server_fit_its_own():
    assert int(re.search(r"keepalive (\d+)s", CADDYFILE)[1]) < limits.IDLE_SECONDS
    assert int(re.search(r"TimeoutStopSec=(\d+)", UNIT)[1]) > 2 * limits.STOP_SECONDS
    assert int(SERVICES["one"]["stop_grace_period"].removesuffix("s")) > 2 * limits.STOP_SECONDS
