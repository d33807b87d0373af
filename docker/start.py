"""Starts Wayhouse in Docker, after making .env fit for Compose, with any password that it lacks.

Needs only Python 3 and Docker, on Linux, macOS or Windows. Arguments go to `docker compose`.
"""

import re
import secrets
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSWORDS = ("POSTGRES_PASSWORD", "MAGE_PASSWORD", "PGADMIN_PASSWORD")
RUNNING = """
Wayhouse is running. The passwords are in .env, and any other ports that you chose.

  Mage      http://127.0.0.1:6789  owner@wayhouse.local, MAGE_PASSWORD
  pgAdmin   http://127.0.0.1:5050  owner@example.com, PGADMIN_PASSWORD; then POSTGRES_PASSWORD
  Superset  http://127.0.0.1:8088  `docker compose logs superset` shows the login
"""
SETTING = re.compile(
    r"""^(?P<start>(?:export[ ]+)?(?P<name>\w+)[ ]*=[ ]*)
        (?:"(?P<quoted>(?:[^"\\\n]|\\.)*)"|(?P<bare>[^\s"'\#].*?))
        (?P<end>[ \t]+\#.*|[ \t]*)$""",
    re.MULTILINE | re.VERBOSE,
)


def prepare(env: Path) -> None:
    before = (env if env.exists() else ROOT / ".env.example").read_text(encoding="utf-8-sig")
    text = SETTING.sub(keep_dollar_signs, with_passwords(before))
    if text != before:
        env.touch()
        env.chmod(0o600)
        env.write_text(text, encoding="utf-8")


def with_passwords(text: str) -> str:
    for name in PASSWORDS:
        if re.search(rf"^(export +)?{name} *= *(?!''|\"\")[^\s#]", text, re.MULTILINE):
            continue
        line = f"{name}={secrets.token_hex(20)}"
        text, found = re.subn(rf"^#?{name}=(''|\"\")? *$", line, text, flags=re.MULTILINE)
        if not found:
            text = f"{text.rstrip()}\n{line}\n"
    return text


def keep_dollar_signs(setting: "re.Match[str]") -> str:
    """Puts a value with a $ in single quotes. Anywhere else, Compose takes it for a variable."""
    value = setting["bare"] or re.sub(r'\\(["\\])', r"\1", setting["quoted"])
    if "$" not in value:
        return setting[0]
    if re.search(r"\\([\\']|$)", value):  # which Compose and Wayhouse would read differently
        sys.exit(f"Compose cannot read {setting['name']} in .env; take out its $ or its backslash.")
    escaped = value.replace("'", r"\'")
    return f"{setting['start']}'{escaped}'{setting['end']}"


def main() -> None:
    prepare(ROOT / ".env")
    for pipeline in ROOT.glob("mage_project/pipelines/*/"):  # else Docker would make it, as root
        (ROOT / "inbox" / pipeline.name).mkdir(parents=True, exist_ok=True)
    command = ["docker", "compose", *sys.argv[1:], "up", "--build", "--wait"]
    try:
        status = subprocess.run(command, cwd=ROOT).returncode
    except FileNotFoundError:
        sys.exit("Docker is not installed, or not on the PATH.")
    if status:
        sys.exit(status)
    print(RUNNING)


if __name__ == "__main__":
    main()
