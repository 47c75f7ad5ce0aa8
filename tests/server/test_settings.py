from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from kabe_server.cli import main
from kabe_server.settings import BadSetting, Settings
from tests.server.causes import raises_message


def test_the_defaults_are_the_published_ones():
    settings = Settings.from_environment({"KABE_TIME_LIMIT": " "})
    assert (settings.time_limit, settings.max_time_limit, settings.rate_limit) == (10, 60, "600/minute")
    assert (settings.cors_origins, settings.trusted_proxies) == (("*",), 0)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("rate_limit", "off", None),
        ("rate_limit", "30", "30/minute"),
        ("rate_limit", "5/second", "5/second"),
        ("cors_origins", "https://a.example/, https://b.example", ("https://a.example", "https://b.example")),
        ("cors_origins", "http://[::1]:8000", ("http://[::1]:8000",)),
        ("database_url", "sqlite:////data/kabe.db", "sqlite:////data/kabe.db"),
        ("time_limit", "2.5", 2.5),
        ("max_time_limit", "5", 5),
        ("daily_ahead", "0", 0),
    ],
)
def test_values_are_read(name, text, value):
    assert getattr(Settings.from_environment({f"KABE_{name.upper()}": text}), name) == value


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("KABE_WORKERS", "0"),
        ("KABE_WORKERS", "two"),
        ("KABE_TIME_LIMIT", "nan"),
        ("KABE_MAX_TIME_LIMIT", "inf"),
        pytest.param("KABE_WORKERS", "9" * 5000, id="endless"),
        ("KABE_CORS_ORIGINS", "b.example"),
        ("KABE_CORS_ORIGINS", "https://a.example, https://b.example/kabe"),
        ("KABE_DATABASE_URL", "sqlite://"),
        ("KABE_DATABASE_URL", "sqlite:///:memory:"),
        ("KABE_DATABASE_URL", "postgresql+psycopg2://user:secret@host/kabe"),
        ("KABE_RATE_LIMIT", "0"),
        ("KABE_RATE_LIMIT", "often"),
        ("KABE_BROKER_URL", "amqp://user:secret@host"),
        ("KABE_DATABASE_URL", "postgresql://user:secret@host:port/kabe"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_shows_no_password(variable, text):
    with pytest.raises(BadSetting) as refusal:
        Settings.from_environment({variable: text})
    assert refusal.value.cause.arguments["variable"] == variable
    assert "secret" not in str(refusal.value)


def test_the_usual_time_limit_may_not_pass_the_maximum():
    with raises_message(BadSetting, "setting.above-maximum", most="60", value="100"):
        Settings.from_environment({"KABE_TIME_LIMIT": "100"})


@pytest.mark.parametrize(
    ("command", "environment", "cause"),
    [
        ("serve", {"KABE_WORKERS": "0"}, "KABE_WORKERS"),
        ("worker", {"KABE_BROKER_URL": None}, "KABE_BROKER_URL"),
    ],
)
def test_commands_refuse_bad_settings(command, environment, cause):
    result = CliRunner().invoke(main, [command], env=environment)
    assert result.exit_code == 2
    assert cause in result.output


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs/owner/settings.md").read_text("utf-8")
    assert [field.name for field in fields(Settings) if f"`KABE_{field.name.upper()}`" not in manual] == []
