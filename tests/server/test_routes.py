"""Who may use which of Mage's routes, and for how long."""

import json
import re
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import jwt
import pytest
import websocket

from mage_project.services.foreground import direct_session
from mage_project.services.mage.api import MageApi
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import running_ui
from tests.support import Wayhouse

LINES = Path(__file__).with_name("routes.txt").read_text().splitlines()
ROUTES = [line.split() for line in LINES if not line.startswith("#")]
METHODS = ("GET", "POST", "PUT", "DELETE", "OPTIONS")
PRINT_ROUTES = """
from mage_ai.server.server import make_app
for rule in make_app().wildcard_router.rules:
    print("route", rule.matcher.regex.pattern.removesuffix("$"))
"""


@pytest.fixture(scope="module")
def ui(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("routes")
    values = {"MAGE_PUBLIC_HOST": "https://mage.example/"}
    with running_ui(Wayhouse(folder / "home", new_database(), values), folder) as ui:
        yield ui


def paths(*kinds):
    return [path for kind, path, _ in ROUTES if kind in kinds]


def ask(ui, method, path, **options):
    """As a client that knows Mage's public API key, and has not signed in."""
    headers = {"X-API-KEY": ui.api.session.headers["X-API-KEY"], **options.pop("headers", {})}
    return direct_session().request(method, ui.url + path, headers=headers, timeout=60, **options)


def listen(ui, api):
    cookie = f"oauth_token={api.session.cookies['oauth_token']}"
    return websocket.create_connection(f"ws{ui.url[4:]}/websocket/", cookie=cookie, timeout=120)


def run_code(socket, api, code):
    """Returns what the kernel prints."""
    token = jwt.decode(api.session.cookies["oauth_token"], options={"verify_signature": False})
    login = {"api_key": api.session.headers["X-API-KEY"], "token": token["token"]}
    socket.send(json.dumps({"code": code, "uuid": (cell := uuid4().hex), **login}))
    messages = map(json.loads, iter(socket.recv, ""))
    printed = (m for m in messages if m["uuid"] == cell and m.get("msg_type") == "stream")
    return "".join(next(printed)["data"])


def test_every_route_of_mage_is_listed_with_a_path_that_reaches_it(ui, tmp_path):
    folders = {"MAGE_DATA_DIR": str(tmp_path), "MAGE_REPO_PATH": str(ui.wayhouse.home / "project")}
    command = [sys.executable, "-c", PRINT_ROUTES]
    output = subprocess.check_output(command, env=ui.wayhouse.env | folders, text=True)
    patterns = re.findall(r"^route (.*)", output, re.MULTILINE)
    assert {*patterns} == {pattern for *_, pattern in ROUTES}
    for _, path, pattern in ROUTES:
        assert next(each for each in patterns if re.fullmatch(each, path)) == pattern


@pytest.mark.parametrize("path", paths("login"))
def test_a_route_needs_a_login(ui, path):
    assert {ask(ui, method, path).status_code for method in METHODS} == {401}
    assert ui.api.session.get(ui.url + path).status_code != 401


@pytest.mark.parametrize("path", paths("closed"))
def test_a_closed_route_is_closed_to_the_owner_too(ui, path):
    replies = [ui.api.session.request(method, ui.url + path, timeout=60) for method in METHODS]
    assert {(reply.status_code, "closed" in reply.text) for reply in replies} == {(404, True)}


@pytest.mark.parametrize("path", paths("token"))
def test_a_trigger_needs_its_token_and_shows_no_traceback(ui, path):
    reply = ask(ui, "POST", path.replace("ID", str(ui.trigger_named("zones", "api")["id"])))
    assert "Invalid token" in reply.json()["error"]["exception"]
    assert ".py" not in reply.text


def test_what_is_open_tells_nothing_of_this_installation(ui):
    for path in paths("anyone", "static", "status"):
        reply = ask(ui, "GET", path)
        assert reply.ok or path in paths("static"), path
        assert str(ui.wayhouse.home) not in reply.text, path
    assert str(ui.wayhouse.home) in ui.api.session.get(f"{ui.url}/api/status").text


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
    ],
)
def test_no_route_answers_another_origin_or_host(ui, header):
    for _, path, _ in ROUTES:
        reply = ui.api.session.get(ui.url + path, headers=header, timeout=60)
        assert reply.status_code == 403, path
        assert "Access-Control-Allow-Origin" not in reply.headers


@pytest.mark.parametrize(
    "header",
    [{"Host": "localhost:6789"}, {"Host": "mage.example"}, {"Origin": "https://mage.example"}],
)
def test_its_own_names_are_answered(ui, header):
    assert ask(ui, "GET", "/sign-in", headers=header).ok


@pytest.mark.parametrize(
    "login", [{"password": "admin"}, {"provider": "mine", "token": "a"}, {"password": 7}]
)
def test_only_the_password_signs_in(ui, login):
    reply = ask(ui, "POST", "/api/sessions", json={"session": {"email": ui.email, **login}})
    assert "error" in reply.json()
    assert ".py" not in reply.text


def test_the_cookie_of_another_server_does_not_stand_in_the_way_of_signing_in(ui):
    login = {"session": {"email": ui.email, "password": ui.password}}
    reply = ask(ui, "POST", "/api/sessions", json=login, cookies={"oauth_token": "a.b.c"})
    assert reply.json()["session"]["token"]


def test_signing_out_ends_that_session_and_silences_its_notebook(ui):
    leaving = MageApi(ui.url, ui.password)
    left_open, own = listen(ui, leaving), listen(ui, ui.api)
    assert run_code(left_open, leaving, "print(6 * 7)") == "42"

    leaving.call("PUT", "sessions/1")
    with pytest.raises(WayhouseError, match="Sign in first"):
        leaving.call("GET", "pipelines")
    assert run_code(own, ui.api, "print('private')") == "private"
    assert "private" not in "".join(iter(left_open.recv, ""))
    own.close()


def test_signing_out_works_although_the_page_has_dropped_its_cookie(ui):
    api = MageApi(ui.url, ui.password)
    cookie = api.session.cookies.pop("oauth_token")
    api.call("PUT", "sessions/1")
    assert ask(ui, "GET", "/api/pipelines", cookies={"oauth_token": cookie}).status_code == 401


def test_the_notebook_hides_passwords_and_not_the_names_of_things(ui):
    socket, database = listen(ui, ui.api), ui.wayhouse.database
    shown = run_code(socket, ui.api, f"print({database.dbname!r}, {database.password!r})")
    socket.close()
    assert shown == f"{database.dbname} {'*' * len(database.password)}"


def test_the_kernel_has_the_hand_over_before_any_block_runs(ui):
    socket = listen(ui, ui.api)
    assert run_code(socket, ui.api, "import sys; print('wayhouse.blocks' in sys.modules)") == "True"
    socket.close()
