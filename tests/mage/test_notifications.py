import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mage_project.services.mage.notifications import check_notifications, notify
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import Smtp, Webhook, listener


def email_to(mail):
    return {
        "SMTP_HOST": "127.0.0.1",
        "SMTP_PORT": str(mail.port),
        "NOTIFY_EMAIL_TO": "a@example.com",
    }


@pytest.fixture
def mail_with_tls(tmp_path):
    """A mail server with a certificate that it has signed itself, in tmp_path / "server.pem"."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=relay"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "server.pem").write_bytes(certificate.public_bytes(pem) + secret)
    with listener(Smtp) as mail:
        mail.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        mail.tls.load_cert_chain(tmp_path / "server.pem")
        yield mail


def test_mail_has_a_date_and_an_id_and_is_encrypted_where_that_is_offered(tmp_path, mail_with_tls):
    notify(Settings("default", tmp_path, email_to(mail_with_tls)), "Failed", "Why")
    (message,) = mail_with_tls.received
    assert message.was_encrypted
    assert abs(message["Date"].datetime - datetime.now(UTC)) < timedelta(minutes=5)
    assert message["Message-ID"].endswith("@example.com>")


def test_a_password_goes_only_to_a_trusted_server(tmp_path, mail_with_tls, monkeypatch, caplog):
    login = {"SMTP_USER": "me", "SMTP_PASSWORD": "secret"}
    settings = Settings("default", tmp_path, email_to(mail_with_tls) | login)
    notify(settings, "Failed", "Why")
    assert mail_with_tls.received == []
    assert "certificate" in caplog.text

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.pem"))
    notify(settings, "Failed", "Why")
    signing_in, message = mail_with_tls.received
    assert signing_in.startswith(b"AUTH PLAIN")
    assert message.was_encrypted


def test_a_broken_webhook_is_logged_without_its_secret_and_the_email_still_goes(tmp_path, caplog):
    with listener(Webhook) as slack, listener(Smtp) as mail:
        webhook = {"SLACK_WEBHOOK_URL": f"http://127.0.0.1:{slack.port}/revoked-key"}
        notify(Settings("default", tmp_path, email_to(mail) | webhook), "Failed", "<!channel>.csv")
    assert slack.received == [{"text": "*Failed*\n&lt;!channel&gt;.csv"}]
    assert mail.received[0].get_content().strip() == "<!channel>.csv"
    assert "No notification went to SLACK_WEBHOOK_URL" in caplog.text
    assert "revoked-key" not in caplog.text


def test_a_password_is_never_sent_without_tls(tmp_path, caplog):
    with listener(Smtp) as mail:
        login = {"SMTP_USER": "me", "SMTP_PASSWORD": "secret"}
        notify(Settings("default", tmp_path, email_to(mail) | login), "Failed", "Why")
    assert mail.received == []
    assert "STARTTLS" in caplog.text


@pytest.mark.parametrize(
    "values",
    [
        {"SMTP_HOST": "127.0.0.1"},
        {"NOTIFY_EMAIL_TO": "a@example.com"},
        {"SMTP_HOST": "127.0.0.1", "NOTIFY_EMAIL_TO": "a@example.com", "SMTP_PORT": "tls"},
    ],
)
def test_half_set_email_is_an_error_at_the_start(tmp_path, values):
    with pytest.raises(WayhouseError, match="SMTP_"):
        check_notifications(Settings("default", tmp_path, values))
