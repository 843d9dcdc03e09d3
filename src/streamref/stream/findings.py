"""Collects findings, counting a flood instead of listing it."""

import re
from collections.abc import Collection
from typing import Literal, NotRequired, TypedDict

from streamref.errors import StreamrefError
from streamref.stream.schema import Spec

Verdict = Literal["complete", "incomplete", "malformed", "unreadable"]
MAX_LISTED = 10
MAX_VALUE = 200


class Finding(TypedDict):
    rule: str
    severity: str
    line: int
    text: str
    count: int
    # Only for a file that holds requests, such as a HAR file.
    request: NotRequired[str]


def without_rules(spec: Spec, names: Collection[str]) -> Spec:
    """A rule that the spec lacks is not reported, and does not count towards the verdict."""
    rules = spec["rules"]
    for name in names:
        if name not in rules:
            raise StreamrefError(f"No rule is named {name!r}. Rules: {', '.join(sorted(rules))}")
        if rules[name]["verdict"] == "unreadable":
            raise StreamrefError(f"{name} cannot be ignored: it means that nothing was judged.")
    return spec | {"rules": {name: rule for name, rule in rules.items() if name not in names}}


class Findings:
    def __init__(self, spec: Spec) -> None:
        self._rules = spec["rules"]
        self._listed: dict[str, list[Finding]] = {}
        # The request whose response is being judged, if the capture names it.
        self.request = ""
        # Rules that cannot be proved of the response that is being judged.
        self.muted: Collection[str] = ()

    def add(self, rule: str, line: int, /, **values: object) -> None:
        if rule not in self._rules or rule in self.muted:
            return
        listed = self._listed.setdefault(rule, [])
        if len(listed) == MAX_LISTED:
            listed[-1]["count"] += 1
            return
        text, severity = self._text(rule, values), self._rules[rule]["severity"]
        for finding in listed:
            if finding["text"] == text and finding.get("request", "") == self.request:
                finding["count"] += 1
                return
        listed.append(Finding(rule=rule, severity=severity, line=line, text=text, count=1))
        if self.request:
            listed[-1]["request"] = self.request

    def add_unproven(self, rule: str, line: int, /, **values: object) -> None:
        """For a fault that may be only in how the stream was printed."""
        if rule in self._rules:
            self.add("fault-unproven", line, rule=rule, fault=self._text(rule, values))

    def _text(self, rule: str, values: dict[str, object]) -> str:
        template = self._rules[rule]["text"]
        text = re.sub(r"\{(\w+)\}", lambda m: str(values.get(m[1], m[0]))[:MAX_VALUE], template)
        return text.rstrip(" ")

    def in_order(self) -> list[Finding]:
        found = (finding for listed in self._listed.values() for finding in listed)
        return sorted(found, key=lambda finding: finding["line"])

    def verdict(self) -> Verdict:
        rules = [self._rules[name] for name in self._listed]
        if any(rule["severity"] == "error" and not rule["verdict"] for rule in rules):
            return "malformed"
        forced = {rule["verdict"] for rule in rules}
        if "unreadable" in forced:
            return "unreadable"
        return "incomplete" if "incomplete" in forced else "complete"
