"""`streamref --help` lists every command once, and a reader's commands first."""

import re

from click.testing import CliRunner

from streamref.cli import main


def test_the_help_puts_each_command_in_one_of_two_groups():
    *_, readers, maintainers = CliRunner().invoke(main, ["--help"]).output.split("\n\n")
    listed = [re.findall(r"(?m)^  (\w+)", group) for group in (readers, maintainers)]
    assert sorted(listed[0] + listed[1]) == sorted(main.commands)
    assert {"check", "replay"} <= {*listed[0]}
    assert {"build", "drift"} <= {*listed[1]}
