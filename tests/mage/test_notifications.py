import pytest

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
