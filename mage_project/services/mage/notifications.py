"""Tells someone, by email or Slack, that a run has failed."""

import logging
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from html import escape

import requests

from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError

_TIMEOUT_S = 10
_TLS_PORT = 465
_LONGEST_TEXT = 2500


def check_notifications(settings: Settings) -> None:
    """At the start, rather than on the night of the first failure."""
    values = settings.values
    if ("SMTP_HOST" in values) != ("NOTIFY_EMAIL_TO" in values):
        raise WayhouseError("To be notified by email, set both SMTP_HOST and NOTIFY_EMAIL_TO.")
    if not values.get("SMTP_PORT", "587").isdecimal():
        raise WayhouseError(f"SMTP_PORT must be a number, and is {values['SMTP_PORT']!r}.")


def notify(settings: Settings, title: str, text: str) -> None:
    """One channel's failure is logged, and does not keep the message from the other."""
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 2]}\n...\n{text[-_LONGEST_TEXT // 2 :]}"
    for setting, send in (("SLACK_WEBHOOK_URL", _post_to_slack), ("SMTP_HOST", _send_email)):
        try:
            if setting in settings.values:
                send(settings, title, text)
        except (OSError, ValueError) as error:
            # The errors of requests quote the webhook's address, which is its secret.
            cause = type(error).__name__ if send is _post_to_slack else error
            logging.getLogger(__name__).error("No notification went to %s: %s", setting, cause)


def _post_to_slack(settings: Settings, title: str, text: str) -> None:
    message = {"text": f"*{title}*\n{escape(text, quote=False)}"}
    url = settings.values["SLACK_WEBHOOK_URL"]
    requests.post(url, json=message, timeout=_TIMEOUT_S).raise_for_status()


def _send_email(settings: Settings, title: str, text: str) -> None:
    """A password is sent only over TLS, to a server whose certificate is trusted."""
    values, message = settings.values, EmailMessage()
    message["Subject"], message["To"] = title, values["NOTIFY_EMAIL_TO"]
    message["From"] = values.get("NOTIFY_EMAIL_FROM") or values["NOTIFY_EMAIL_TO"].split(",")[0]
    message["Date"] = formatdate(localtime=True)
    sender_domain = parseaddr(message["From"])[1].partition("@")[2]
    message["Message-ID"] = make_msgid(domain=sender_domain or "wayhouse.local")
    message.set_content(text)
    host, port = values["SMTP_HOST"], int(values.get("SMTP_PORT", "587"))
    tls = ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT_S, context=tls)
        if port == _TLS_PORT
        else smtplib.SMTP(host, port, timeout=_TIMEOUT_S)
    ) as server:
        server.ehlo_or_helo_if_needed()
        if port != _TLS_PORT and (server.has_extn("starttls") or "SMTP_USER" in values):
            server.starttls(context=tls if "SMTP_USER" in values else _any_certificate())
        if "SMTP_USER" in values:
            server.login(values["SMTP_USER"], values.get("SMTP_PASSWORD", ""))
        server.send_message(message)


def _any_certificate() -> ssl.SSLContext:
    """A relay with no login often signs its own, and would take the mail as plain text too."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
