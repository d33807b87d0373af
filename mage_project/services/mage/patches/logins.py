"""Makes passwords count: signing in takes one, and a new one ends the sessions of the old."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import bcrypt
from mage_ai.api.resources.SessionResource import SessionResource
from mage_ai.api.resources.UserResource import UserResource
from mage_ai.authentication.oauth2 import generate_access_token
from mage_ai.authentication.passwords import create_bcrypt_hash, verify_password
from mage_ai.orchestration.db.cache import CachingQuery
from mage_ai.orchestration.db.database_manager import database_manager
from mage_ai.orchestration.db.models.oauth import Oauth2AccessToken, Oauth2Application, Role
from mage_ai.server import server
from mage_ai.settings import OAUTH2_APPLICATION_CLIENT_ID

from mage_project.services.mage.owner import OWNER_EMAIL, TOKEN_VARIABLE, Owner
from mage_project.services.mage.patches import replace, wrap

# Marks the session of `wayhouse trigger`, in a column that Mage's own sessions leave empty.
_COMMAND = "wayhouse trigger"
_COMMAND_SESSION_S = 10 * 365 * 24 * 3600


def install() -> None:
    wrap(server, "initialize_user_authentication", _set_up_owner)
    wrap(SessionResource, "create", _by_password_only)
    wrap(UserResource, "update", _end_sessions_of_old_password)
    CachingQuery.from_self = _from_self
    # Mage sleeps five seconds before it makes the owner, in the hope that the tables are there.
    database_manager.run_migrations()
    replace(server, "sleep", lambda _: None)


def valid_session(token: str | None) -> Any:
    """Returns the session that has this token, unless it has ended."""
    session = _sessions().filter(Oauth2AccessToken.token == token).first() if token else None
    return session if session and session.is_valid() else None


def end_session(session: Any) -> None:
    session.update(expires=datetime.fromtimestamp(0, UTC))


def _sessions() -> Any:
    """The same table holds the tokens of Git hosts, which are no sessions."""
    is_mages = Oauth2Application.client_id == OAUTH2_APPLICATION_CLIENT_ID
    return Oauth2AccessToken.query.join(Oauth2Application).filter(is_mages)


def _set_up_owner(initialize: Callable[..., Any], *arguments: Any) -> Any:
    """Mage reads the configured password at its first start only, and its sessions outlive it."""
    application = initialize(*arguments)
    user = min(Role.get_role(Role.DefaultRole.OWNER).users, key=lambda each: each.id)
    folder, password = Path(os.environ["MAGE_DATA_DIR"]), os.environ["DEFAULT_OWNER_PASSWORD"]
    before, salt = Owner.read(folder), bcrypt.gensalt()
    hashed = create_bcrypt_hash(password, salt)
    is_new = not (before and verify_password(password, before.configured_hash))
    if is_new:
        user.update(email=OWNER_EMAIL, password_hash=hashed, password_salt=salt.decode())
    for session in _sessions().all():
        if is_new or session.refresh_token == _COMMAND:
            session.delete()
    generate_access_token(
        user, application, _COMMAND, os.environ[TOKEN_VARIABLE], _COMMAND_SESSION_S
    )
    Owner(user.email, hashed, not verify_password(password, user.password_hash)).write(folder)
    return application


def _by_password_only(create: Callable[..., Any], payload: Any, *rest: Any, **options: Any) -> Any:
    """Mage asks for no password if the request names a login provider, even an unknown one."""
    login = {name: payload.get(name) for name in ("email", "username", "password")}
    return create(login, *rest, **options)


def _end_sessions_of_old_password(
    update: Callable[..., Any], user: Any, payload: Any, **options: Any
) -> Any:
    """The browser in which the password was changed stays signed in."""
    updated = update(user, payload, **options)
    if payload.get("password"):
        for session in _sessions().filter(Oauth2AccessToken.user_id == user.id).all():
            if session != options["oauth_token"] and session.refresh_token != _COMMAND:
                end_session(session)
    return updated


def _from_self(query: Any) -> Any:
    """Stands in for a method that SQLAlchemy 2 dropped, without which no profile can be shown.

    Mage uses it only as `query.from_self().filter(row_number == 1)`.
    """
    rows = query.subquery()
    first_rows = query.session.query(rows).filter(rows.c.row_number == 1)
    return SimpleNamespace(filter=lambda _: first_rows)
